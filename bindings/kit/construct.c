/* volley.KIND { options }. */
#include <string.h>

#include "kit/kit.h"

static void check_extra(lua_State *L, int options, const vl_type *type, const char *name,
                        int lua_kind) {
  int found = lua_getfield(L, options, name);
  if (found != LUA_TNIL && found != lua_kind) {
    vl_lua_error(L, "%s: %s must be a %s, not %s", type->name, name, lua_typename(L, lua_kind),
                 vl_lua_push_description(L, -1));
  }
  lua_pop(L, 1);
}

void vl_lua_read_def(lua_State *L, int options, const vl_type *type, vl_any_def *def) {
  vl_world *world = vl_lua_world(L);
  vl_option whole = vl_type_option(type);
  if (lua_istable(L, options)) {
    check_extra(L, options, type, "data", LUA_TTABLE);
    check_extra(L, options, type, "on_update", LUA_TFUNCTION);
  }
  const void *defaults = vl_defaults_of(world, type);
  if (defaults != NULL) {
    memcpy(def, defaults, type->def_size);
  } else {
    vl_default_def(type, def);
  }
  if (!vl_lua_read_over(L, options, &whole, def, true)) {
    vl_lua_error(L, "%s: %s", type->name, vl_error(world));
  }
}

void vl_lua_take_callbacks(lua_State *L, int options, int proxy) {
  int top = lua_gettop(L);
  const vl_type *type = vl_lua_to_proxy(L, proxy)->type;
  for (vl_fields fields = vl_fields_of(type->options); vl_fields_next(&fields);) {
    const vl_option *row = fields.field.option;
    if (row->kind == VL_CALLBACK && lua_getfield(L, options, row->name) == LUA_TFUNCTION) {
      vl_lua_set_extra(L, proxy, row->name);
    }
    lua_settop(L, top);
  }
  if (lua_getfield(L, options, "on_update") == LUA_TFUNCTION) {
    vl_lua_set_on_update(L, proxy);
  }
  lua_settop(L, top);
}

void vl_lua_create(lua_State *L, int options, const vl_type *type, int proxy) {
  vl_world *world = vl_lua_world(L);
  vl_any_def def;
  vl_lua_read_def(L, options, type, &def);
  int result = lua_gettop(L);
  vl_id id = vl_create(world, type, &def);
  if (!vl_id_is_set(id)) {
    vl_lua_error(L, "%s: %s", type->name, vl_error(world));
  }
  if (proxy != 0) {
    vl_lua_bind_proxy(L, proxy, id);
  }
  vl_lua_push_object(L, id);
  lua_replace(L, result);
  if (lua_istable(L, options)) {
    vl_lua_take_callbacks(L, options, result);
    if (proxy == 0 && lua_getfield(L, options, "data") == LUA_TTABLE) {
      vl_lua_set_extra(L, result, "data");
    }
  }
  lua_settop(L, result);
}

void vl_lua_construct(lua_State *L, int options, const vl_type *type) {
  if (!vl_lua_push_hook(L, "declare")) {
    vl_lua_create(L, options, type, 0);
    return;
  }
  lua_pushstring(L, type->name);
  if (lua_isnil(L, options)) {
    lua_newtable(L);
  } else {
    lua_pushvalue(L, options);
  }
  lua_call(L, 2, 1);
}
