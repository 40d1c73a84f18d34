/* All that was registered, as plain Lua tables, from which the stubs and the reference are made. */
#include <string.h>

#include "kit/kit.h"
#include "volley/plugin.h"

void vl_lua_note(lua_State *L, const char *kind, const char *owner, const void *table) {
  vl_lua_push_slot(L, VL_SLOT_MANUAL);
  lua_createtable(L, 0, 3);
  lua_pushstring(L, kind);
  lua_setfield(L, -2, "kind");
  lua_pushstring(L, owner);
  lua_setfield(L, -2, "owner");
  lua_pushlightuserdata(L, (void *)table);
  lua_setfield(L, -2, "table");
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

void vl_lua_add_shape(lua_State *L, const vl_option *group) {
  vl_lua_note(L, "shape", group->shape, group);
}

void vl_lua_add_plugin(lua_State *L, const vl_plugin *plugin) {
  vl_lua_note(L, "plugin", plugin->name, NULL);
  plugin->bind(L);
}

static void set_text(lua_State *L, const char *key, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, key);
}

static void append(lua_State *L) {
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void set_flags(lua_State *L, unsigned flags) {
  static const struct {
    unsigned flag;
    const char *name;
  } names[] = {
      {VL_OPTIONAL, "optional"}, {VL_SWITCH, "switch"},       {VL_SHORTHAND, "shorthand"},
      {VL_UNIFORM, "uniform"},   {VL_READ_ONLY, "read_only"}, {VL_REQUIRED, "required"},
      {VL_IN_SPACE, "in_space"}, {VL_KEYED, "keyed"},         {VL_ENDLESS, "endless"},
      {VL_WHOLE, "whole"},
  };
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
    lua_pushboolean(L, (flags & names[i].flag) != 0);
    lua_setfield(L, -2, names[i].name);
  }
}

static void push_row(lua_State *L, const vl_option *row, const char *initial);

static void set_parts(lua_State *L, const vl_option *row, const char *initial) {
  const vl_option *inner = row->kind == VL_CALLBACK ? row->event->payload : row->element;
  if (inner != NULL) {
    push_row(L, inner, NULL);
    lua_setfield(L, -2, "element");
  }
  if (row->members != NULL) {
    lua_newtable(L);
    for (vl_fields fields = vl_fields_of(row->members); vl_fields_next(&fields); append(L)) {
      bool has_default = (fields.field.option->flags & VL_READ_ONLY) == 0;
      push_row(L, fields.field.option, has_default ? initial + fields.field.offset : NULL);
    }
    lua_setfield(L, -2, "members");
  }
  if (row->choices != NULL) {
    lua_newtable(L);
    for (int i = 0; row->choices[i] != NULL; i++, append(L)) {
      lua_pushstring(L, row->choices[i]);
    }
    lua_setfield(L, -2, "choices");
  }
}

/* `initial` is the default that the whole definition gives this row, or NULL. */
static void push_row(lua_State *L, const vl_option *row, const char *initial) {
  static const char *const kinds[] = {
      "boolean", "integer", "number", "range",    "vector", "quantity", "rotation", "color",
      "text",    "choice",  "object", "callback", "list",   "tuple",    "group",    "group"};
  vl_any_def own;
  vl_value_default(row, &own);
  char allowed[256];
  vl_option_describe(row, allowed, sizeof allowed);
  luaL_checkstack(L, 8, NULL);
  lua_newtable(L);
  set_text(L, "name", row->name);
  set_text(L, "kind", kinds[row->kind]);
  set_text(L, "allowed", allowed);
  set_text(L, "unit", row->unit);
  set_text(L, "help", row->help);
  set_text(L, "shape", row->shape);
  set_text(L, "type", row->type != NULL ? row->type->name : NULL);
  set_flags(L, row->flags);
  if (initial != NULL && row->kind != VL_CALLBACK) {
    vl_lua_push(L, row, initial);
    lua_setfield(L, -2, "default");
  }
  set_parts(L, row, initial != NULL ? initial : own.bytes);
}

static void set_function_list(lua_State *L, const vl_function *functions) {
  lua_newtable(L);
  for (; functions != NULL && functions->name != NULL; functions++, append(L)) {
    lua_newtable(L);
    set_text(L, "name", functions->name);
    set_text(L, "parameters", functions->parameters);
    set_text(L, "results", functions->results);
    set_text(L, "help", functions->help);
  }
  lua_setfield(L, -2, "functions");
}

static void push_class(lua_State *L, const vl_class *binding) {
  vl_option whole = vl_type_option(binding->type);
  whole.name = binding->type->name;
  whole.help = binding->type->help;
  whole.flags = binding->type->in_space ? VL_IN_SPACE : 0;
  push_row(L, &whole, NULL);
  lua_pushboolean(L, !binding->has_no_constructor);
  lua_setfield(L, -2, "has_constructor");
  lua_pushboolean(L, binding->type->moves_itself);
  lua_setfield(L, -2, "moves_itself");
  set_function_list(L, binding->methods);
}

int vl_lua_manual(lua_State *L) {
  enum {
    notes = 1,
    result,
    note,
    kind,
    table,
    entry
  };
  lua_settop(L, 0);
  vl_lua_push_slot(L, VL_SLOT_MANUAL);
  lua_newtable(L);
  for (lua_Integer i = 1; lua_rawgeti(L, notes, i) != LUA_TNIL; i++, lua_settop(L, result)) {
    lua_getfield(L, note, "kind");
    lua_getfield(L, note, "table");
    if (strcmp(lua_tostring(L, kind), "class") == 0) {
      push_class(L, lua_touserdata(L, table));
    } else if (strcmp(lua_tostring(L, kind), "functions") == 0 ||
               lua_touserdata(L, table) == NULL) {
      lua_newtable(L);
      set_function_list(L, lua_touserdata(L, table));
    } else {
      push_row(L, lua_touserdata(L, table), NULL);
    }
    set_text(L, "entry", lua_tostring(L, kind));
    lua_getfield(L, note, "owner");
    lua_setfield(L, entry, "owner");
    lua_rawseti(L, result, i);
  }
  lua_settop(L, result);
  return 1;
}
