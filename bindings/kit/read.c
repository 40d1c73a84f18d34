/* Lua values into C, as a row describes them. This checks the forms; the core checks the numbers.
 * As there, a failure starts as " must be ..." and gains its path on the way out. */
#include <stdlib.h>
#include <string.h>

#include "kit/kit.h"

typedef struct reader {
  lua_State *L;
  vl_world *world;
  int anchors; /* a stack slot: nil, or a table of what the result points into */
  int root;    /* the whole value, which the caller keeps alive */
} reader;

static bool read_value(const reader *in, int index, const vl_option *option, void *value);

static bool refuse_with(const reader *in, int index, const vl_option *option,
                        const vl_speller *speller) {
  char allowed[256];
  vl_option_describe(option, allowed, sizeof allowed);
  const char *found = vl_lua_push_description(in->L, index);
  return vl_fail(in->world, " must be %s, not %s%s", allowed, found,
                 vl_lua_push_suggestion(in->L, speller));
}

static bool refuse(const reader *in, int index, const vl_option *option) {
  return refuse_with(in, index, option, &(vl_speller){0});
}

/* Pops a value, and keeps it alive. */
static void anchor(const reader *in) {
  lua_State *L = in->L;
  if (lua_isnil(L, in->anchors)) {
    lua_newtable(L);
    lua_replace(L, in->anchors);
  }
  lua_rawseti(L, in->anchors, (lua_Integer)lua_rawlen(L, in->anchors) + 1);
}

static bool read_integer(lua_State *L, int index, int32_t *value) {
  int is_whole = 0;
  lua_Integer number = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
  *value = (int32_t)number;
  return is_whole && number == *value;
}

/* NaN stands for none in C, so it must not come through from a script. */
static bool read_number(lua_State *L, int index, double *value) {
  *value = lua_tonumber(L, index);
  return lua_type(L, index) == LUA_TNUMBER && !isnan(*value);
}

static bool read_range(lua_State *L, int index, vl_range *range) {
  if (!lua_istable(L, index)) {
    return read_number(L, index, &range->min) && read_number(L, index, &range->max);
  }
  lua_geti(L, index, 1);
  lua_geti(L, index, 2);
  return lua_geti(L, index, 3) == LUA_TNIL && read_number(L, -3, &range->min) &&
         read_number(L, -2, &range->max);
}

static bool read_vector(const reader *in, int index, const vl_option *option, vl_vec3 *vector) {
  double number = 0;
  bool takes_number = option->kind == VL_QUANTITY || (option->flags & VL_UNIFORM) != 0;
  if (takes_number && read_number(in->L, index, &number)) {
    *vector = option->kind == VL_QUANTITY ? vl_v3(number, 0, 0) : vl_v3(number, number, number);
    return true;
  }
  if (!vl_lua_to_vec3(in->L, index, vector)) {
    return refuse(in, index, option);
  }
  return !isnan(vector->x) ||
         vl_fail(in->world, " must be a vector of finite numbers, not one that holds NaN");
}

static bool read_rotation(const reader *in, int index, const vl_option *option, vl_quat *rotation) {
  static const vl_option members[] = {
      {"yaw", VL_NUMBER, offsetof(vl_angles, yaw), .unit = "degrees"},
      {"pitch", VL_NUMBER, offsetof(vl_angles, pitch), .unit = "degrees"},
      {"roll", VL_NUMBER, offsetof(vl_angles, roll), .unit = "degrees"},
      {0},
  };
  static const vl_option angles_option = {"", VL_GROUP, .members = members,
                                          .size = sizeof(vl_angles)};
  const vl_lua_quat *quat = vl_lua_tagged(in->L, index, VL_SLOT_QUAT, sizeof *quat);
  if (quat != NULL) {
    *rotation = quat->value;
    return true;
  }
  if (!lua_istable(in->L, index) || lua_rawlen(in->L, index) > 0) {
    return refuse(in, index, option);
  }
  vl_angles angles = {0};
  if (!read_value(in, index, &angles_option, &angles)) {
    return false;
  }
  *rotation = vl_quat_from_angles(angles);
  return vl_value_check(in->world, &angles_option, &angles) ||
         vl_fail(in->world, ".%s", vl_error(in->world));
}

static bool read_text(const reader *in, int index, const char **text) {
  lua_State *L = in->L;
  if (!lua_isstring(L, index)) {
    return false;
  }
  bool is_kept = index == in->root && lua_type(L, index) == LUA_TSTRING;
  size_t length = 0;
  lua_pushvalue(L, index);
  *text = lua_tolstring(L, -1, &length);
  if (!is_kept) {
    anchor(in);
  }
  return strlen(*text) == length;
}

static bool read_choice(const reader *in, int index, const vl_option *option, int32_t *choice) {
  vl_speller speller = {lua_type(in->L, index) == LUA_TSTRING ? lua_tostring(in->L, index) : ""};
  for (*choice = 0; option->choices[*choice] != NULL; ++*choice) {
    if (strcmp(option->choices[*choice], speller.word) == 0) {
      return true;
    }
  }
  for (int i = 0; option->choices[i] != NULL; i++) {
    vl_speller_try(&speller, option->choices[i]);
  }
  return refuse_with(in, index, option, &speller);
}

static bool read_elements(const reader *in, int index, const vl_option *element, vl_list list) {
  size_t size = vl_value_size(element);
  for (uint32_t i = 0; i < list.count; i++) {
    void *item = (char *)list.items + i * size;
    vl_value_default(element, item);
    bool is_there = lua_geti(in->L, index, (lua_Integer)i + 1) != LUA_TNIL;
    int top = lua_gettop(in->L);
    if (!(is_there ? read_value(in, top, element, item) : refuse(in, top, element))) {
      return vl_fail(in->world, "[%u]%s", i + 1, vl_error(in->world));
    }
    lua_settop(in->L, top - 1);
  }
  return true;
}

static bool has_only_positions(lua_State *L, int index, lua_Integer count) {
  /* In a long list, a stray name is not worth a second pass. */
  for (lua_pushnil(L); count < 64 && lua_next(L, index) != 0; lua_pop(L, 1)) {
    if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) > count) {
      return false;
    }
  }
  return true;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Its keys in order, or none unless all are strings. */
static vl_list sorted_names(const reader *in, int index) {
  lua_State *L = in->L;
  uint32_t count = 0;
  for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1), count++) {
    if (lua_type(L, -2) != LUA_TSTRING) {
      return (vl_list){0};
    }
  }
  const char **names = lua_newuserdatauv(L, count * sizeof *names, 0);
  anchor(in);
  uint32_t filled = 0;
  for (lua_pushnil(L); filled < count && lua_next(L, index) != 0; lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TSTRING) {
      names[filled++] = lua_tostring(L, -2);
    }
  }
  qsort(names, filled, sizeof *names, compare_names);
  return (vl_list){names, filled};
}

static bool read_keyed(const reader *in, int index, const vl_option *element, vl_list names,
                       vl_list *list) {
  lua_State *L = in->L;
  const vl_option *key = &element->members[0];
  const vl_option *second = &element->members[1];
  char *item = lua_newuserdatauv(L, names.count * element->size, 0);
  anchor(in);
  *list = (vl_list){item, names.count};
  int top = lua_gettop(L);
  for (uint32_t i = 0; i < names.count; i++, item += element->size, lua_settop(L, top)) {
    const char *name = ((const char *const *)names.items)[i];
    vl_value_default(element, item);
    bool is_read = lua_getfield(L, index, name) == LUA_TTABLE
                       ? read_value(in, top + 1, element, item)
                       : read_value(in, top + 1, second, item + second->offset);
    if (!is_read) {
      return vl_fail(in->world, ".%s%s", name, vl_error(in->world));
    }
    *(const char **)(item + key->offset) = name;
  }
  return true;
}

static bool read_list(const reader *in, int index, const vl_option *option, vl_list *list) {
  lua_State *L = in->L;
  bool is_table = lua_istable(L, index);
  vl_list names =
      is_table && (option->flags & VL_KEYED) != 0 ? sorted_names(in, index) : (vl_list){0};
  if (names.count > 0) {
    return read_keyed(in, index, option->element, names, list);
  }
  bool is_lone =
      !is_table && (option->element->kind == VL_TEXT || option->element->kind == VL_OBJECT);
  lua_Integer count = is_table ? luaL_len(L, index) : 1;
  double most = vl_min(option->limits != NULL ? option->limits->max : INFINITY, 1e8);
  if ((!is_table && !is_lone) || count < 0 || (double)count > most ||
      (is_table && !has_only_positions(L, index, count))) {
    return refuse(in, index, option);
  }
  if (count == 0 && (option->flags & VL_OPTIONAL) != 0) {
    return vl_fail(in->world, " must be a list of at least one, not an empty list");
  }
  void *items = lua_newuserdatauv(L, (size_t)count * vl_value_size(option->element), 0);
  anchor(in);
  *list = (vl_list){items, (uint32_t)count};
  return is_lone ? read_value(in, index, option->element, items)
                 : read_elements(in, index, option->element, *list);
}

static bool refuse_key(const reader *in, int key, const vl_option *group, bool is_def) {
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

static bool read_member(const reader *in, int index, vl_field field, void *group) {
  return read_value(in, index, field.option, (char *)group + field.offset) ||
         vl_fail(in->world, ".%s%s", field.option->name, vl_error(in->world));
}

static bool read_members(const reader *in, int index, const vl_option *option, void *value,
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

static bool read_group(const reader *in, int index, const vl_option *option, void *value) {
  if ((option->flags & VL_SWITCH) != 0) {
    *(bool *)value = lua_toboolean(in->L, index);
    if (lua_isboolean(in->L, index)) {
      return true;
    }
  }
  if (lua_istable(in->L, index)) {
    return read_members(in, index, option, value, false);
  }
  if ((option->flags & VL_SHORTHAND) == 0) {
    return refuse(in, index, option);
  }
  vl_fields fields = vl_fields_of(option->members);
  return vl_fields_next(&fields) && read_member(in, index, fields.field, value);
}

static bool read_plain(const reader *in, int index, const vl_option *option, void *value) {
  lua_State *L = in->L;
  switch (option->kind) {
  case VL_BOOLEAN:
  case VL_CALLBACK:
    *(bool *)value = lua_toboolean(L, index);
    return option->kind == VL_BOOLEAN ? lua_isboolean(L, index)
                                      : lua_isfunction(L, index) || !*(bool *)value;
  case VL_INTEGER:
    return read_integer(L, index, value);
  case VL_NUMBER:
    return read_number(L, index, value);
  case VL_RANGE:
    return read_range(L, index, value);
  case VL_COLOR:
    return vl_lua_to_color(L, index, value);
  case VL_TEXT:
    return read_text(in, index, value);
  default:
    *(vl_id *)value = vl_lua_to_object(L, index);
    return vl_id_is_set(*(vl_id *)value);
  }
}

/* `false` stands for none, since a table cannot hold nil. */
static bool read_none(lua_State *L, int index, const vl_option *option, void *value) {
  bool is_optional = (option->flags & VL_OPTIONAL) != 0;
  bool is_number = is_optional && option->kind >= VL_NUMBER && option->kind <= VL_QUANTITY;
  bool is_reference = option->kind == VL_TEXT || option->kind == VL_OBJECT ||
                      (is_optional && option->kind == VL_LIST);
  if (!(is_number || is_reference) || !lua_isboolean(L, index) || lua_toboolean(L, index)) {
    return false;
  }
  memset(value, 0, vl_value_size(option));
  if (is_number) {
    *(double *)value = VL_NONE;
  }
  return true;
}

/* Reads over what `value` holds, which is its default. It may leave values on the stack. */
static bool read_value(const reader *in, int index, const vl_option *option, void *value) {
  lua_State *L = in->L;
  if (read_none(L, index, option, value)) {
    return true;
  }
  switch (option->kind) {
  case VL_QUANTITY:
    ((vl_quantity *)value)->is_vector = lua_type(L, index) != LUA_TNUMBER;
    return read_vector(in, index, option, value);
  case VL_VECTOR:
    return read_vector(in, index, option, value);
  case VL_ROTATION:
    return read_rotation(in, index, option, value);
  case VL_CHOICE:
    return read_choice(in, index, option, value);
  case VL_LIST:
    return read_list(in, index, option, value);
  case VL_TUPLE:
    if (!lua_istable(L, index) || luaL_len(L, index) != option->length) {
      return refuse(in, index, option);
    }
    return read_elements(in, index, option->element, (vl_list){value, option->length});
  case VL_GROUP:
  case VL_INCLUDE:
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return read_group(in, index, option, value);
  default:
    return read_plain(in, index, option, value) || refuse(in, index, option);
  }
}

bool vl_lua_read_over(lua_State *L, int index, const vl_option *option, void *value, bool is_def) {
  bool is_given = !lua_isnoneornil(L, index);
  index = lua_absindex(L, index);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_pushnil(L);
  reader in = {L, vl_lua_world(L), lua_gettop(L), index};
  bool is_read =
      !is_given || (is_def && lua_istable(L, index) ? read_members(&in, index, option, value, true)
                                                    : read_value(&in, index, option, value));
  lua_settop(L, in.anchors);
  return is_read || vl_fail_within(in.world, option);
}
