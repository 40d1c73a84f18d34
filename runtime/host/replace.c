/* A walk over all that the registry reaches, with a work list so that no depth overflows. */
#include "replace.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

/* Stack slots. */
enum {
  anywhere = 1,
  as_class,
  seen,
  pending,
  current
};

static void visit_later(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type < LUA_TTABLE) {
    return;
  }
  if (type == LUA_TUSERDATA) {
    /* Vectors are many, and lead nowhere. */
    bool leads_on = lua_getiuservalue(L, index, 1) == LUA_TTABLE;
    if (leads_on) {
      visit_later(L, lua_gettop(L));
    }
    lua_pop(L, 1);
    return;
  }
  lua_pushvalue(L, index);
  if (lua_rawget(L, seen) == LUA_TNIL) {
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, seen);
    lua_pushvalue(L, index);
    lua_rawseti(L, pending, (lua_Integer)lua_rawlen(L, pending) + 1);
  }
  lua_pop(L, 1);
}

/* If the value on top of the stack has a successor, puts that in its place and returns true. */
static bool renew_top(lua_State *L, int successors) {
  int top = lua_gettop(L);
  bool is_renewed = false;
  if (lua_istable(L, top) || lua_isfunction(L, top)) {
    lua_pushvalue(L, top);
    is_renewed = lua_rawget(L, successors) != LUA_TNIL;
    lua_copy(L, is_renewed ? -1 : top, top);
    lua_pop(L, 1);
  }
  visit_later(L, top);
  return is_renewed;
}

static bool is_index_key(lua_State *L, int key) {
  return lua_type(L, key) == LUA_TSTRING && strcmp(lua_tostring(L, key), "__index") == 0;
}

/* Keys may not be added during a walk, so those that change are listed and moved afterwards. */
static void move_entries(lua_State *L, int old_keys) {
  for (lua_Integer i = 1; lua_rawgeti(L, old_keys, i) != LUA_TNIL; i++) {
    lua_pushvalue(L, -1);
    lua_rawget(L, anywhere);
    lua_pushvalue(L, -2);
    lua_rawget(L, current);
    lua_rawset(L, current);
    lua_pushnil(L);
    lua_rawset(L, current);
  }
}

static void visit_table(lua_State *L) {
  enum {
    old_keys = current + 1,
    key,
    value
  };
  if (lua_getmetatable(L, current) && renew_top(L, as_class)) {
    lua_setmetatable(L, current);
  }
  lua_settop(L, current);
  lua_pushnil(L);
  for (lua_pushnil(L); lua_next(L, current) != 0; lua_settop(L, key)) {
    if (renew_top(L, lua_istable(L, value) && is_index_key(L, key) ? as_class : anywhere)) {
      lua_pushvalue(L, key);
      lua_pushvalue(L, value);
      lua_rawset(L, current);
    }
    lua_pushvalue(L, key);
    if (renew_top(L, anywhere)) {
      if (lua_isnil(L, old_keys)) {
        lua_newtable(L);
        lua_replace(L, old_keys);
      }
      lua_pushvalue(L, key);
      lua_rawseti(L, old_keys, (lua_Integer)lua_rawlen(L, old_keys) + 1);
    }
  }
  if (!lua_isnil(L, old_keys)) {
    move_entries(L, old_keys);
  }
}

static void visit_function(lua_State *L) {
  for (int i = 1; lua_getupvalue(L, current, i) != NULL; i++, lua_settop(L, current)) {
    if (renew_top(L, anywhere)) {
      lua_setupvalue(L, current, i);
    }
  }
}

/* A waiting coroutine finishes the functions that it is in, but its locals get the new code. */
static void visit_thread(lua_State *L) {
  lua_State *thread = lua_tothread(L, current);
  lua_Debug frame;
  for (int level = 0;
       thread != L && lua_checkstack(thread, 1) && lua_getstack(thread, level, &frame); level++) {
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
    visit_later(L, lua_gettop(L));
    for (int i = 1; lua_getlocal(thread, &frame, i) != NULL; i++, lua_settop(L, current)) {
      lua_xmove(thread, L, 1);
      if (renew_top(L, anywhere)) {
        lua_xmove(L, thread, 1);
        lua_setlocal(thread, &frame, i);
      }
    }
  }
}

int vl_replace_in_heap(lua_State *L) {
  lua_settop(L, as_class);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushvalue(L, LUA_REGISTRYINDEX);
  visit_later(L, current);
  for (lua_Integer count = 1; count > 0; count = (lua_Integer)lua_rawlen(L, pending)) {
    lua_settop(L, pending);
    int type = lua_rawgeti(L, pending, count);
    lua_pushnil(L);
    lua_rawseti(L, pending, count);
    if (type == LUA_TTABLE) {
      visit_table(L);
    } else if (type == LUA_TFUNCTION) {
      visit_function(L);
    } else {
      visit_thread(L);
    }
  }
  return 0;
}
