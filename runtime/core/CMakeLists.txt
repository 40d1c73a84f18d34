pkg_check_modules(CGLM REQUIRED cglm)

volley_add_layer(volley_core)
target_include_directories(volley_core PUBLIC ../include ${CGLM_INCLUDE_DIRS} PRIVATE .)
target_link_libraries(volley_core PUBLIC m)
volley_add_vector_paths(volley_core)
