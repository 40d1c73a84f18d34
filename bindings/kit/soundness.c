#include "kit/soundness.h"

/* NULL if the row has all that its kind needs. */
static const char *missing_part(const vl_option *row) {
  switch (row->kind) {
  case VL_CHOICE:
    return row->choices == NULL || row->choices[0] == NULL ? "choices" : NULL;
  case VL_CALLBACK:
    return row->event == NULL ? "event" : NULL;
  case VL_LIST:
  case VL_TUPLE:
    return row->element == NULL ? "element" : NULL;
  case VL_INCLUDE:
    return row->members == NULL ? "members" : NULL;
  case VL_GROUP:
    return row->members == NULL || row->size == 0 ? "members and size" : NULL;
  default:
    return NULL;
  }
}

/* `room` is the size of the struct that holds the row. */
static void check_row(lua_State *L, const vl_type *type, const vl_option *row, size_t offset,
                      size_t room) {
  const char *missing = missing_part(row);
  if (missing != NULL) {
    vl_lua_error(L, "%s: the row '%s' needs its %s", type->name, row->name, missing);
  }
  if (row->element != NULL) {
    check_row(L, type, row->element, 0, SIZE_MAX);
  }
  if (row->get != NULL && vl_value_size(row) > VL_FIELD_SIZE) {
    vl_lua_error(L, "%s: the row '%s' is too large to have a `get`", type->name, row->name);
  }
  bool is_stored = row->get == NULL || (row->flags & VL_READ_ONLY) == 0;
  if (is_stored && offset + vl_value_size(row) > room) {
    vl_lua_error(L, "%s: the row '%s' reaches past the end of its struct; is its kind right?",
                 type->name, row->name);
  }
  for (const vl_option *member = row->members; member != NULL && member->name != NULL; member++) {
    bool is_field = (member->flags & VL_READ_ONLY) != 0;
    check_row(L, type, member, member->offset,
              is_field || member->kind == VL_INCLUDE ? SIZE_MAX : row->size);
  }
}

void vl_lua_check_type(lua_State *L, const vl_type *type) {
  if (type == NULL || type->name == NULL || type->options == NULL) {
    vl_lua_error(L, "a class needs a type, with a name and options");
  }
  if (type->def_size < sizeof(vl_object_def) || type->def_size > VL_MAX_DEF_SIZE ||
      type->record_size < type->def_size) {
    vl_lua_error(L,
                 "%s: def_size must be from sizeof(vl_object_def) to %d, and record_size no less",
                 type->name, VL_MAX_DEF_SIZE);
  }
  vl_option whole = vl_type_option(type);
  check_row(L, type, &whole, 0, type->def_size);
  if (vl_field_named(type->options, type->in_space ? "position" : "name").option == NULL) {
    vl_lua_error(L, "%s: its options must begin by including %s", type->name,
                 type->in_space ? "vl_space_options" : "vl_object_options");
  }
}
