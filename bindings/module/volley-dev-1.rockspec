-- From the repository's root: luarocks --lua-version 5.4 make bindings/module/volley-dev-1.rockspec
rockspec_format = "3.0"
package = "volley"
version = "dev-1"
source = { url = "file://." }
description = {
  summary = "Missile salvos, ballistics, springs, recoil, cameras and rails, stepped by the caller",
  license = "MIT",
}
supported_platforms = { "linux" }
dependencies = { "lua ~> 5.4" }
external_dependencies = { CGLM = { header = "cglm/types-struct.h" } }
build = {
  type = "command",
  build_command = "cmake -S . -B build-rock -DVOLLEY_PROGRAM=OFF"
    .. " -DLUA_INCLUDE_DIRS='$(LUA_INCDIR)' -DVOLLEY_CGLM_INCLUDE_DIR='$(CGLM_INCDIR)'"
    .. " -DVOLLEY_LUA_LIBDIR='$(LIBDIR)' -DVOLLEY_LUA_DIR='$(LUADIR)'"
    .. " && cmake --build build-rock --target volley_module --parallel `nproc`",
  install_command = "cmake --install build-rock --component lua",
  copy_directories = {},
}
