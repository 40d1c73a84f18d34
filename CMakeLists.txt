cmake_minimum_required(VERSION 3.25)
project(Volley VERSION 0.1.0 DESCRIPTION "A Lua-scriptable gameplay runtime" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

option(VOLLEY_CORE_ONLY "Build only the C library, which needs only cglm" OFF)
option(VOLLEY_TESTS "Build the tests" OFF)
option(VOLLEY_BENCHMARKS "Build the benchmarks, and their peers" OFF)
option(VOLLEY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(VOLLEY_WERROR "Treat warnings as errors" OFF)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(PkgConfig REQUIRED)
include(runtime/cmake/Targets.cmake)

# Each layer sees the headers and libraries of only those that it links:
#   app -> view -> core, and app -> host -> bindings -> core.
add_subdirectory(runtime/core)
if(NOT VOLLEY_CORE_ONLY)
  add_subdirectory(bindings)
  add_subdirectory(runtime/host)
  add_subdirectory(runtime/view)
  add_subdirectory(runtime/app)
endif()

if(VOLLEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(VOLLEY_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
