/* C values into Lua, as a row describes them. */
#include "kit/kit.h"

static void push_number(lua_State *L, const vl_option *option, double number) {
  if ((option->flags & VL_WHOLE) != 0 && fabs(number) < 0x1p53) {
    lua_pushinteger(L, (lua_Integer)number);
  } else {
    lua_pushnumber(L, number);
  }
}

static void push_range(lua_State *L, const vl_option *option, const vl_range *range) {
  lua_createtable(L, 2, 0);
  push_number(L, option, range->min);
  lua_rawseti(L, -2, 1);
  push_number(L, option, range->max);
  lua_rawseti(L, -2, 2);
}

static void push_list(lua_State *L, const vl_option *element, vl_list list) {
  size_t size = vl_value_size(element);
  luaL_checkstack(L, 8, NULL);
  lua_createtable(L, (int)list.count, 0);
  lua_Integer count = 0;
  for (uint32_t i = 0; i < list.count; i++) {
    vl_lua_push(L, element, (const char *)list.items + i * size);
    if (lua_isnil(L, -1) || (element->kind == VL_OBJECT && vl_lua_is_ghost(L, -1))) {
      lua_pop(L, 1);
    } else {
      lua_rawseti(L, -2, ++count);
    }
  }
}

static void push_members(lua_State *L, const vl_option *group, const void *value) {
  luaL_checkstack(L, 8, NULL);
  lua_createtable(L, 0, 8);
  for (vl_fields fields = vl_fields_of(group->members); vl_fields_next(&fields);) {
    vl_lua_push(L, fields.field.option, (const char *)value + fields.field.offset);
    lua_setfield(L, -2, fields.field.option->name);
  }
}

static bool reads_as_true(const vl_option *option, const void *value) {
  if ((option->flags & VL_READS_TRUE) == 0) {
    return false;
  }
  vl_any_def plain;
  vl_value_default(option, &plain);
  plain.bytes[0] = true;
  uint64_t changes = 0;
  vl_value_hash_changes(option, value, &plain, &changes);
  return changes == 0;
}

void vl_lua_push_unfolded(lua_State *L, const vl_option *option, const void *value) {
  switch (option->kind) {
  case VL_BOOLEAN:
  case VL_CALLBACK:
    lua_pushboolean(L, *(const bool *)value);
    break;
  case VL_INTEGER:
    lua_pushinteger(L, *(const int32_t *)value);
    break;
  case VL_NUMBER:
    push_number(L, option, *(const double *)value);
    break;
  case VL_RANGE:
    push_range(L, option, value);
    break;
  case VL_VECTOR:
  case VL_QUANTITY:
    if (option->kind == VL_VECTOR || ((const vl_quantity *)value)->is_vector) {
      vl_lua_push_vec3(L, *(const vl_vec3 *)value);
    } else {
      lua_pushnumber(L, *(const double *)value);
    }
    break;
  case VL_ROTATION:
    vl_lua_push_quat(L, *(const vl_quat *)value);
    break;
  case VL_COLOR:
    vl_lua_push_color(L, *(const vl_color *)value);
    break;
  case VL_TEXT:
    lua_pushstring(L, *(const char *const *)value);
    break;
  case VL_CHOICE:
    lua_pushstring(L, option->choices[*(const int32_t *)value]);
    break;
  case VL_OBJECT:
    vl_lua_push_object(L, *(const vl_id *)value);
    break;
  case VL_LIST:
    push_list(L, option->element, *(const vl_list *)value);
    break;
  case VL_TUPLE:
    push_list(L, option->element, (vl_list){value, option->length});
    break;
  default:
    push_members(L, option, value);
  }
}

void vl_lua_push(lua_State *L, const vl_option *option, const void *value) {
  bool is_none = vl_value_is_none(option, value);
  if ((option->flags & VL_SWITCH) != 0 && (is_none || reads_as_true(option, value))) {
    lua_pushboolean(L, !is_none);
  } else if (is_none) {
    lua_pushnil(L);
  } else {
    vl_lua_push_unfolded(L, option, value);
  }
}
