/* Reading tables of options. */
#include <string.h>

#include "kit/reader.h"

static bool refuse_key(const vl_reader *in, int key, const vl_option *group, bool is_def) {
  lua_State *L = in->L;
  if (lua_type(L, key) != LUA_TSTRING) {
    return vl_fail(in->world, " must be written as name = value, but one has the key %s",
                   vl_lua_push_description(L, key));
  }
  vl_speller speller = {lua_tostring(L, key)};
  if (vl_field_named(group->members, speller.word).option != NULL) {
    return vl_fail(in->world, ".%s is read-only", speller.word);
  }
  luaL_Buffer names;
  luaL_buffinit(L, &names);
  for (vl_fields fields = vl_fields_of(group->members); vl_fields_next(&fields);) {
    if ((fields.field.option->flags & VL_READ_ONLY) == 0) {
      vl_speller_try(&speller, fields.field.option->name);
      luaL_addstring(&names, luaL_bufflen(&names) > 0 ? ", " : "");
      luaL_addstring(&names, fields.field.option->name);
    }
  }
  if (is_def) {
    vl_speller_try(&speller, "data");
    vl_speller_try(&speller, "on_update");
    luaL_addstring(&names, ", on_update, data");
  }
  luaL_pushresult(&names);
  const char *allowed = lua_tostring(L, -1);
  return vl_fail(in->world, ".%s is an unknown option%s (the options are %s)", speller.word,
                 vl_lua_push_suggestion(L, &speller), allowed);
}

/* Rows share these bits, so a set of them may claim too many rows, but never too few. */
static uint64_t bit_of(const vl_option *row) {
  return 1ULL << ((uintptr_t)row / sizeof *row % 64);
}

/* Adds the key's row to `given`. */
static bool is_known_key(lua_State *L, int key, const vl_option *group, bool is_def,
                         uint64_t *given) {
  if (lua_type(L, key) != LUA_TSTRING) {
    return (group->flags & VL_SHORTHAND) != 0 && lua_isinteger(L, key) &&
           lua_tointeger(L, key) == 1;
  }
  const char *name = lua_tostring(L, key);
  const vl_option *row = vl_field_named(group->members, name).option;
  if (row != NULL) {
    *given |= bit_of(row);
    return (row->flags & VL_READ_ONLY) == 0;
  }
  return is_def && (strcmp(name, "data") == 0 || strcmp(name, "on_update") == 0);
}

static bool read_member(const vl_reader *in, int index, vl_field field, void *group) {
  return vl_read_value(in, index, field.option, (char *)group + field.offset) ||
         vl_fail(in->world, ".%s%s", field.option->name, vl_error(in->world));
}

bool vl_read_members(const vl_reader *in, int index, const vl_option *option, void *value,
                     bool is_def) {
  lua_State *L = in->L;
  int top = lua_gettop(L);
  /* A metatable may supply any option. */
  uint64_t given = lua_getmetatable(L, index) ? UINT64_MAX : 0;
  lua_settop(L, top);
  for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
    if (!is_known_key(L, top + 1, option, is_def, &given)) {
      return refuse_key(in, top + 1, option, is_def);
    }
  }
  bool may_lead = (option->flags & VL_SHORTHAND) != 0;
  for (vl_fields fields = vl_fields_of(option->members); vl_fields_next(&fields);
       may_lead = false) {
    bool may_be_there = may_lead || (given & bit_of(fields.field.option)) != 0;
    if (!may_be_there || (fields.field.option->flags & VL_READ_ONLY) != 0) {
      continue;
    }
    bool is_there = lua_getfield(L, index, fields.field.option->name) != LUA_TNIL ||
                    (may_lead && lua_geti(L, index, 1) != LUA_TNIL);
    if (is_there && !read_member(in, lua_gettop(L), fields.field, value)) {
      return false;
    }
    lua_settop(L, top);
  }
  return true;
}

bool vl_read_group(const vl_reader *in, int index, const vl_option *option, void *value) {
  if ((option->flags & VL_SWITCH) != 0) {
    *(bool *)value = lua_toboolean(in->L, index);
    if (lua_isboolean(in->L, index)) {
      return true;
    }
  }
  if (lua_istable(in->L, index)) {
    return vl_read_members(in, index, option, value, false);
  }
  if ((option->flags & VL_SHORTHAND) == 0) {
    return vl_read_refuse(in, index, option);
  }
  vl_fields fields = vl_fields_of(option->members);
  return vl_fields_next(&fields) && read_member(in, index, fields.field, value);
}
