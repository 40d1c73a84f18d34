cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES C)

find_package(Volley 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(embed main.c)
target_link_libraries(embed PRIVATE Volley::core SDL2::SDL2)
