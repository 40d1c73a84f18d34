add_executable(bench_native native.c)
volley_configure_target(bench_native)
target_link_libraries(bench_native PRIVATE bench_support)

# The floor that this machine sets, so it may use all that the machine has.
add_executable(bench_bare bare.c)
volley_configure_target(bench_bare)
target_compile_options(bench_bare PRIVATE -march=native)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(bench_bare PRIVATE -mprefer-vector-width=512)
endif()
target_link_libraries(bench_bare PRIVATE bench_support)
