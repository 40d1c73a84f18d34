pkg_check_modules(APP REQUIRED IMPORTED_TARGET cgif)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(volley ${sources})
volley_configure_target(volley)
target_include_directories(volley PRIVATE .)
target_compile_definitions(volley PRIVATE _DEFAULT_SOURCE VOLLEY_VERSION="${PROJECT_VERSION}")
target_link_libraries(volley PRIVATE volley_host volley_view PkgConfig::APP)
set_target_properties(volley PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Plugins link nothing: they find Volley's symbols and Lua's in the program.
target_link_options(volley PRIVATE "LINKER:--export-dynamic-symbol=vl_*,--export-dynamic-symbol=lua*")
set_property(TARGET volley PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE volley_core volley_bindings)
