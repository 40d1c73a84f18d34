# What the benchmarks in C share.
add_library(bench_support STATIC support.c)
volley_configure_target(bench_support)
target_compile_definitions(bench_support PUBLIC _DEFAULT_SOURCE)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC volley_core)

add_custom_target(benchmarks)

# Each folder here is one benchmark, with its peers and a script named `run`.
file(GLOB benchmarks CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(benchmark IN LISTS benchmarks)
  get_filename_component(folder ${benchmark} DIRECTORY)
  add_subdirectory(${folder})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  add_dependencies(benchmarks bench_support ${targets})
endforeach()
