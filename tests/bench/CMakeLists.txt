# Each folder here is one benchmark, with its peers and a script named `run`.
file(GLOB benchmarks CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(benchmark IN LISTS benchmarks)
  get_filename_component(folder ${benchmark} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
