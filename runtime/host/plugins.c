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

static const vl_plugin *entry_of(lua_State *L, void *library) {
  const vl_plugin *plugin = dlsym(library, "vl_plugin_entry");
  if (plugin == NULL) {
    vl_lua_error(L, "it is a library, but no Volley plugin: it has no VL_PLUGIN");
  }
  if (strcmp(plugin->version, VL_INTERFACE) != 0) {
    vl_lua_error(L, "it was built for Volley %s, and this is " VL_INTERFACE ": build it again",
                 plugin->version);
  }
  return plugin;
}

static const vl_plugin *open_plugin(lua_State *L, const char *path) {
  if (vl_library_is_cut_short(path)) {
    vl_lua_error(L, "it cannot be loaded: the file is cut short");
  }
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library != NULL) {
    return entry_of(L, library);
  }
  const char *cause = lua_pushstring(L, loader_error(path));
  /* A plugin for another version may call functions that this one lacks. If it can be opened
   * without them, its version is the better thing to report. */
  library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (library != NULL) {
    (void)entry_of(L, library);
  }
  vl_lua_error(L, "it cannot be loaded: %s", cause);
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
