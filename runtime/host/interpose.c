#include "interpose.h"

#include "vm.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */

double __wrap_pow(double base, double exponent) {
  return vl_pow(base, exponent);
}

int __wrap_lua_resume(lua_State *L, lua_State *from, int argument_count, int *result_count) {
  vl_watchdog *watchdog = &vl_vm_of(L)->watchdog;
  lua_State *outer = vl_watchdog_switch(watchdog, L);
  int status = __real_lua_resume(L, from, argument_count, result_count);
  vl_watchdog_switch(watchdog, outer);
  return status;
}

int __wrap_lua_resetthread(lua_State *L) {
  vl_watchdog *watchdog = &vl_vm_of(L)->watchdog;
  lua_State *outer = vl_watchdog_switch(watchdog, L);
  int status = __real_lua_resetthread(L);
  vl_watchdog_switch(watchdog, outer);
  return status;
}

/* Values are numbered as they are first shown. The table of numbers keeps the last at index 1. */
const void *__wrap_lua_topointer(lua_State *L, int index) {
  if (__real_lua_topointer(L, index) == NULL) {
    return NULL;
  }
  index = lua_absindex(L, index);
  int top = lua_gettop(L);
  luaL_checkstack(L, 4, NULL);
  vl_vm_push_weak_table(L, "volley.shown");
  lua_pushvalue(L, index);
  if (lua_rawget(L, top + 1) == LUA_TNIL) {
    lua_rawgeti(L, top + 1, 1);
    lua_pushinteger(L, lua_tointeger(L, -1) + 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, top + 1, 1);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    lua_rawset(L, top + 1);
  }
  uintptr_t number = (uintptr_t)lua_tointeger(L, -1);
  lua_settop(L, top);
  return (const void *)number;
}

/* NOLINTEND(bugprone-reserved-identifier) */
