/* `require "volley"` in any Lua 5.4: one world, with no window, which the caller steps. */
#include <string.h>

#include "kit/kit.h"

int luaopen_volley(lua_State *L);
int luaopen_volley_open(lua_State *L);

static const char keeper_key[] = "volley.module";

/* Owns the world until the Lua state closes. */
typedef struct keeper {
  vl_world *world;
  void *spare; /* Lua's own memory, for the world that stands in once that one is gone */
} keeper;

enum {
  spare_size = 16384
};

static void *take_spare(void *user, size_t size) {
  keeper *self = user;
  char *spare = self->spare;
  self->spare = NULL;
  size_t padding = VL_CACHE_LINE - (uintptr_t)spare % VL_CACHE_LINE;
  return spare != NULL && size + padding <= spare_size ? spare + padding : NULL;
}

static void keep_spare(void *user, void *block, size_t size) {
  (void)user;
  (void)block;
  (void)size;
}

/* The caller's older finalizers run after this one, and may still use Volley. They meet an empty
 * world in which nothing can be made. */
static int close_world(lua_State *L) {
  keeper *self = lua_touserdata(L, 1);
  vl_world_def def = vl_world_default_def();
  def.allocator = (vl_allocator){take_spare, keep_spare, self};
  vl_world *empty = vl_world_create(&def);
  if (empty != NULL) {
    vl_lua_context(L)->world = empty;
    vl_world_destroy(self->world);
  }
  return 0;
}

static int step(lua_State *L) {
  static const vl_option count_option = {"ticks", VL_INTEGER, .initial.integer = 1,
                                         .limits = &vl_not_negative};
  const vl_context *context = vl_lua_context(L);
  int32_t count = 0;
  lua_settop(L, 1);
  vl_lua_read(L, 1, &count_option, &count);
  if (context->stage != VL_STAGE_IDLE || context->running_thread != NULL) {
    vl_lua_error(L, "step: a callback or a task cannot run a tick");
  }
  for (int32_t i = 0; i < count && !context->requests.quit; i++) {
    if (!vl_lua_tick(L, NULL, true)) {
      return lua_error(L);
    }
  }
  lua_pushboolean(L, !context->requests.quit);
  if (!context->requests.quit) {
    return 1;
  }
  lua_pushinteger(L, context->requests.exit_code);
  return 2;
}

static int refuse(lua_State *L) {
  vl_lua_error(L, "%s: this needs the volley program, and is not in the Lua module",
               lua_tostring(L, lua_upvalueindex(1)));
}

static void add_own_functions(lua_State *L) {
  static const char *const absent[] = {"read", "restart", NULL};
  lua_pushliteral(L, "step");
  lua_pushcfunction(L, step);
  lua_rawset(L, -3);
  for (int i = 0; absent[i] != NULL; i++) {
    lua_pushstring(L, absent[i]);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, refuse, 1);
    lua_rawset(L, -3);
  }
}

static void push_volley(lua_State *L, vl_world_def def) {
  keeper *self = lua_newuserdatauv(L, sizeof *self + spare_size, 0);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, close_world);
  lua_setfield(L, -2, "__gc");
  *self = (keeper){vl_world_create(&def), self + 1};
  if (self->world == NULL) {
    vl_lua_error(L, "not enough memory");
  }
  int metatable = lua_gettop(L);
  vl_lua_open(L, self->world);
  add_own_functions(L);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, metatable - 1);
  lua_pushvalue(L, metatable - 1);
  lua_setfield(L, LUA_REGISTRYINDEX, keeper_key);
}

static bool is_open(lua_State *L) {
  return vl_lua_push_slot(L, VL_SLOT_VOLLEY) != LUA_TNIL;
}

int luaopen_volley(lua_State *L) {
  luaL_checkversion(L);
  if (!is_open(L)) {
    push_volley(L, vl_world_default_def());
  }
  return 1;
}

/* The kit reads options through a world, and there is none yet. */
static void read_setting(lua_State *L, int key, vl_world_def *def) {
  const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
  int is_whole = 0;
  lua_Integer whole = lua_tointegerx(L, key + 1, &is_whole);
  if (strcmp(name, "seed") == 0) {
    if (!is_whole || whole < 0) {
      vl_lua_error(L, "open: seed must be a whole number from 0 up");
    }
    def->seed = (uint64_t)whole;
  } else if (strcmp(name, "tick_rate") == 0) {
    def->tick_rate = lua_tonumber(L, key + 1);
    if (!(def->tick_rate >= 1 && def->tick_rate <= 10000)) {
      vl_lua_error(L, "open: tick_rate must be a number from 1 to 10000 (Hz)");
    }
  } else {
    vl_lua_error(L, "open: %s is an unknown option (the options are seed, tick_rate)",
                 luaL_tolstring(L, key, NULL));
  }
}

static int open_with_settings(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  vl_world_def def = vl_world_default_def();
  for (lua_pushnil(L); lua_next(L, 1) != 0; lua_pop(L, 1)) {
    read_setting(L, lua_gettop(L) - 1, &def);
  }
  if (is_open(L)) {
    vl_lua_error(L,
                 "open: this Lua state has its world already; call it before require \"volley\"");
  }
  push_volley(L, def);
  return 1;
}

/* `require "volley.open"` gives a function that takes { seed = , tick_rate = }. */
int luaopen_volley_open(lua_State *L) {
  luaL_checkversion(L);
  lua_pushcfunction(L, open_with_settings);
  return 1;
}
