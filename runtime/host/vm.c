/* Each of Lua's blocks starts with its number in the order of creation. */
#include "vm.h"

#include <string.h>

#include "interpose.h"

enum {
  header = sizeof(uint64_t)
};

static void *allocate(void *user, void *pointer, size_t size, size_t new_size) {
  vl_vm *vm = user;
  uint64_t *block = pointer != NULL ? (uint64_t *)pointer - 1 : NULL;
  uint64_t *moved = NULL;
  if (new_size > 0) {
    if (block != NULL && vl_arena_resize(vm->arena, block, size + header, new_size + header)) {
      return pointer;
    }
    moved = vl_arena_allocate(vm->arena, new_size + header);
    if (moved == NULL) {
      return NULL;
    }
    vm->births += VL_BIRTH_STEP;
    *moved++ = vm->births;
  }
  if (block != NULL) {
    if (moved != NULL) {
      memcpy(moved, pointer, size < new_size ? size : new_size);
    }
    vl_arena_release(vm->arena, block, size + header);
  }
  return moved;
}

bool vl_vm_open(vl_vm *vm, vl_arena *arena) {
  vm->arena = arena;
  vm->L = lua_newstate(allocate, vm);
  return vm->L != NULL;
}

uint64_t vl_vm_birth_of(lua_State *L, int index) {
  bool is_object = lua_type(L, index) >= LUA_TTABLE;
  const uint64_t *block =
      is_object ? vl_arena_block_of(vl_vm_of(L)->arena, __real_lua_topointer(L, index)) : NULL;
  return block != NULL ? *block / VL_BIRTH_STEP : 0;
}

void vl_vm_push_weak_table(lua_State *L, const char *name) {
  if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, name)) {
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
  }
}
