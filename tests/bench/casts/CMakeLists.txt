find_library(EMBREE embree3)
pkg_check_modules(BULLET IMPORTED_TARGET bullet)
if(NOT EMBREE OR NOT BULLET_FOUND)
  return()
endif()
enable_language(CXX)

# The levels and the peers, which the benchmark of shells shares.
add_library(bench_levels STATIC level.c embree_peer.c bullet_peer.cpp)
volley_configure_target(bench_levels)
target_include_directories(bench_levels PUBLIC .)
target_link_libraries(bench_levels PUBLIC bench_support ${EMBREE} PRIVATE PkgConfig::BULLET)

add_executable(bench_casts casts.c)
volley_configure_target(bench_casts)
target_link_libraries(bench_casts PRIVATE bench_levels)
