cmake_minimum_required(VERSION 3.25)
project(Rope LANGUAGES C)

find_package(Volley 0.1 REQUIRED COMPONENTS plugin)

add_library(rope MODULE rope.c)
target_link_libraries(rope PRIVATE Volley::plugin)
set_target_properties(rope PROPERTIES PREFIX "")
