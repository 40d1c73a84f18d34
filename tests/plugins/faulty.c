/* A tiny plugin. Each macro gives it one of the faults that an author might. */
#include "volley/plugin.h"

#if defined(OLD_VERSION)
#undef VL_INTERFACE
#define VL_INTERFACE "0.0.1+12345678"
#elif defined(OTHER_HEADERS)
#undef VL_INTERFACE
#define VL_INTERFACE VL_VERSION "+12345678"
#endif

typedef struct lamp {
  vl_object_def object;
  double brightness;
} lamp;

static const vl_option options[] = {
#ifndef NO_HEAD
    {"object", VL_INCLUDE, .members = vl_object_options, .size = sizeof(vl_object_def)},
#endif
#if defined(BAD_OFFSET)
    {"brightness", VL_VECTOR, offsetof(lamp, brightness)},
#elif defined(NO_CHOICES)
    {"brightness", VL_CHOICE, offsetof(lamp, brightness)},
#else
    {"brightness", VL_NUMBER, offsetof(lamp, brightness), .initial.number = 2},
#endif
    {0},
};

static const vl_type lamp_type = {
#ifdef TAKEN_TYPE
    .name = "salvo",
#else
    .name = "lamp",
#endif
#ifndef BAD_SIZE
    .record_size = sizeof(lamp),
#endif
    .options = options,
    .def_size = sizeof(lamp),
};

#if defined(MISSING_SYMBOL) || defined(OLD_VERSION)
int vl_no_such_function(lua_State *L);
#endif

static int answer(lua_State *L) {
#if defined(MISSING_SYMBOL) || defined(OLD_VERSION)
  vl_no_such_function(L);
#endif
  lua_pushinteger(L, 42);
  return 1;
}

static const vl_function functions[] = {
#ifdef TAKEN_FUNCTION
    {"raycast", answer},
#endif
    {"answer", answer, "", "integer", "Says 42."},
    {0},
};

#ifdef NO_ENTRY
void bind_lamp(lua_State *L);
void bind_lamp(lua_State *L) {
#else
VL_PLUGIN(lamp) {
#endif
  static const vl_class lamp_class = {&lamp_type};
  vl_lua_add_class(L, &lamp_class);
  vl_lua_add_functions(L, NULL, functions);
}
