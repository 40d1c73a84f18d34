/* An extension in one file. As a shared library it is loaded by `--plugin`; listed in CMake's
 * VOLLEY_EXTENSIONS, or put in bindings/systems/, it is compiled in. The file ends with:
 *
 *   VL_PLUGIN(rope) {
 *     vl_lua_add_class(L, &rope_class);
 *   }
 *
 * where `rope` is the file's name. Keep all state in records and systems, and none in statics:
 * that is what reload, rollback and replays see. */
#ifndef VOLLEY_PLUGIN_H
#define VOLLEY_PLUGIN_H

#include "volley/binding.h"
#include "volley/version.h"

/* Its layout is the same in every version, so that a mismatch can be told. */
typedef struct vl_plugin {
  const char *version; /* its VL_INTERFACE, which must be the program's */
  const char *name;
  void (*bind)(lua_State *L);
} vl_plugin;

/* For a host: registers what a plugin has, as that plugin's in the reference. */
void vl_lua_add_plugin(lua_State *L, const vl_plugin *plugin);

#ifdef VL_BUILT_IN
#define VL_PLUGIN(name)                                                                            \
  void vl_bind_##name(lua_State *L);                                                               \
  void vl_bind_##name(lua_State *L)
#else
#define VL_PLUGIN(name)                                                                            \
  static void vl_bind_##name(lua_State *L);                                                        \
  extern __attribute__((visibility("default"))) const vl_plugin vl_plugin_entry;                   \
  const vl_plugin vl_plugin_entry = {VL_INTERFACE, #name, vl_bind_##name};                         \
  static void vl_bind_##name(lua_State *L)
#endif

#endif
