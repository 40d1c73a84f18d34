/* Loading plugins. */
#ifndef VOLLEY_HOST_PLUGINS_H
#define VOLLEY_HOST_PLUGINS_H

#include <lua.h>

/* Loads a shared library that was made with VL_PLUGIN, and registers what it has. The library stays
 * loaded. Any failure raises an error that names the file. */
void vl_load_plugin(lua_State *L, const char *path);

#endif
