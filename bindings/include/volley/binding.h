/* The binding kit: all that a system needs to appear in Lua. It keeps no global state and assumes
 * nothing about who made the Lua state. Functions that check arguments raise Lua errors that give
 * the script's file and line, so take no resource before calling them. */
#ifndef VOLLEY_BINDING_H
#define VOLLEY_BINDING_H

#include <lauxlib.h>
#include <lua.h>

#include "volley/event.h"
#include "volley/type.h"

/* A function or a method. A table of them ends with a row that has no name. */
typedef struct vl_function {
  const char *name;
  lua_CFunction call;
  /* In LuaLS notation, without `self`; for the editor stubs and the reference. */
  const char *parameters; /* "from: volley.Vector, filter?: volley.Filter" */
  const char *results;    /* "volley.Hit?, number", or NULL */
  const char *help;
} vl_function;

/* A type gets its constructor `volley.NAME {}`, fields, callbacks, errors and reload from its
 * option table, and the methods that all objects have. */
typedef struct vl_class {
  const vl_type *type;
  const vl_function *methods; /* may be NULL */
  bool has_no_constructor;    /* only other functions make these */
} vl_class;

/* Registration. The tables must outlive the Lua state. A name that is taken raises an error. */
void vl_lua_add_class(lua_State *L, const vl_class *binding);
/* To `volley`, or to `volley.TABLE` if `table` is not NULL. */
void vl_lua_add_functions(lua_State *L, const char *table, const vl_function *functions);
/* Documents a group that only appears as an argument or a result, under its `shape`. */
void vl_lua_add_shape(lua_State *L, const vl_option *group);

vl_world *vl_lua_world(lua_State *L);

/* Raises an error at the script's line. The format is printf's. */
_Noreturn void vl_lua_error(lua_State *L, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Raises the world's error unless `succeeded`. */
void vl_lua_check(lua_State *L, bool succeeded);

/* Arguments; `name` is for the error. Numbers must be finite, and `limits` may be NULL. */
double vl_lua_check_number(lua_State *L, int index, const char *name, const vl_limits *limits);
double vl_lua_optional_number(lua_State *L, int index, const char *name, const vl_limits *limits,
                              double otherwise);
vl_vec3 vl_lua_check_vec3(lua_State *L, int index, const char *name);
vl_quat vl_lua_check_quat(lua_State *L, int index, const char *name);
void vl_lua_check_function(lua_State *L, int index, const char *name);
/* A live object; of `type`, unless that is NULL. */
vl_id vl_lua_check_object(lua_State *L, int index, const char *name, const vl_type *type);
/* The same for argument 1 of a method. */
vl_id vl_lua_check_self(lua_State *L, const vl_type *type);
/* The zero id if the value is no object. The object may be dead. */
vl_id vl_lua_to_object(lua_State *L, int index);

/* A live object in space, with its present position; or else a point. */
vl_place vl_lua_check_place(lua_State *L, int index, const char *name);

/* Reads and checks any value that a row describes, such as a table of options; nil gives the
 * row's default. Its texts and lists are borrowed: this pushes one value, which keeps them alive
 * while it stays on the stack. So call lua_settop first if later arguments are optional. */
void vl_lua_read(lua_State *L, int index, const vl_option *option, void *value);

/* Results. A group or list becomes a new plain table, and none becomes nil. */
void vl_lua_push(lua_State *L, const vl_option *option, const void *value);
void vl_lua_push_vec3(lua_State *L, vl_vec3 value);
void vl_lua_push_quat(lua_State *L, vl_quat value);
/* Always the same Lua value for one object; nil for one that died before this tick. */
void vl_lua_push_object(lua_State *L, vl_id id);

/* For a command whose effect lasts. If the top level gave it, `undo` is called with the value at
 * `index` before the top level next runs, so that deleting the command undoes it. */
void vl_lua_undo_on_reload(lua_State *L, int index, lua_CFunction undo);
/* Whether the value is an object that died in play, and works only until this reload ends. A
 * command on it should change nothing else. */
bool vl_lua_is_ghost(lua_State *L, int index);

#endif
