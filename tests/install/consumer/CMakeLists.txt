# A C++ project that takes Volley from a git URL, from a folder, or as it is installed.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(volley GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(volley)
elseif(FOLDER)
  add_subdirectory(${FOLDER} volley)
else()
  find_package(Volley 0.1 REQUIRED)
endif()

foreach(library core shared)
  add_executable(with_${library} main.cpp)
  target_link_libraries(with_${library} PRIVATE Volley::${library})
  target_compile_options(with_${library} PRIVATE -Wall -Wextra -Werror)
endforeach()
