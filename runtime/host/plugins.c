#include "plugins.h"

#include <dlfcn.h>
#include <string.h>

#include "platform.h"
#include "volley/plugin.h"

/* The loader's own message starts with the path. */
static const char *loader_error(const char *path) {
  const char *message = dlerror();
  size_t length = strlen(path);
  bool is_named = strncmp(message, path, length) == 0 && message[length] == ':';
  return is_named ? message + length + 2 : message;
}

static const vl_plugin *open_plugin(lua_State *L, const char *path) {
  if (vl_library_is_cut_short(path)) {
    vl_lua_error(L, "it cannot be loaded: the file is cut short");
  }
  /* Functions are bound late at first, so that a plugin for another version, which may call some
   * that this one lacks, is refused for its version. */
  void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (library == NULL) {
    vl_lua_error(L, "it cannot be loaded: %s", loader_error(path));
  }
  const vl_plugin *plugin = dlsym(library, "vl_plugin_entry");
  const char *version = lua_pushstring(L, plugin != NULL ? plugin->version : NULL);
  dlclose(library);
  if (version == NULL) {
    vl_lua_error(L, "it is a library, but no Volley plugin: it has no VL_PLUGIN");
  }
  if (strcmp(version, VL_INTERFACE) != 0) {
    vl_lua_error(L, "it was built for Volley %s, and this is " VL_INTERFACE ": build it again",
                 version);
  }
  library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) {
    vl_lua_error(L, "it cannot be loaded: %s", loader_error(path));
  }
  return dlsym(library, "vl_plugin_entry");
}

static int bind_plugin(lua_State *L) {
  const char *path = lua_tostring(L, 1);
  /* Without a slash, the loader would search the system's folders. */
  const vl_plugin *plugin =
      open_plugin(L, strchr(path, '/') != NULL ? path : lua_pushfstring(L, "./%s", path));
  vl_lua_add_plugin(L, plugin);
  return 0;
}

void vl_load_plugin(lua_State *L, const char *path) {
  lua_pushcfunction(L, bind_plugin);
  lua_pushstring(L, path);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
    lua_pushfstring(L, "plugin %s: %s", path, lua_tostring(L, -1));
    lua_error(L);
  }
}
