pkg_check_modules(LUA REQUIRED lua5.4)

# Only Lua's headers: whoever makes the Lua state links the library.
volley_add_layer(volley_bindings)
target_include_directories(volley_bindings PUBLIC include PRIVATE .)
target_include_directories(volley_bindings SYSTEM PUBLIC ${LUA_INCLUDE_DIRS})
target_link_libraries(volley_bindings PUBLIC volley_core)

# Each systems/NAME.c defines vl_bind_NAME, and needs to be listed nowhere else.
file(GLOB systems CONFIGURE_DEPENDS systems/*.c)
list(TRANSFORM systems REPLACE "^.*/(.*)\\.c$" "vl_bind_\\1")
list(TRANSFORM systems REPLACE "^(.+)$" "void \\1(lua_State *L)" OUTPUT_VARIABLE declarations)
list(JOIN declarations ";\n" DECLARATIONS)
list(JOIN systems ", " SYSTEMS)
configure_file(systems.h.in systems.h)
target_include_directories(volley_bindings PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
