/* No hook fires in a finalizer, so the watchdog could not stop one. Tables with a `__gc` therefore
 * go to scripts/runtime/sandbox.lua, which runs it in a coroutine. */
#include "sandbox/sandbox.h"

/* Its upvalues are that script's function, Lua's own setmetatable, and the string "__gc". */
static int set_metatable(lua_State *L) {
  bool has_finalizer = false;
  if (lua_istable(L, 2)) {
    lua_pushvalue(L, lua_upvalueindex(3));
    has_finalizer = lua_rawget(L, 2) != LUA_TNIL;
    lua_pop(L, 1);
  }
  if (!has_finalizer) {
    return lua_tocfunction(L, lua_upvalueindex(2))(L);
  }
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  return 1;
}

int vl_make_setmetatable(lua_State *L) {
  lua_settop(L, 1);
  lua_getglobal(L, "setmetatable");
  lua_pushliteral(L, "__gc");
  lua_pushcclosure(L, set_metatable, 3);
  return 1;
}
