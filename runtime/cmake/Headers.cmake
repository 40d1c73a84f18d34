# Writes volley/version.h and volley/volley.h into the build folder's include/.

file(GLOB core_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/include/volley/*.h)
file(GLOB kit_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/include/volley/*.h)

# Structs change between releases too, so a plugin is checked against the headers' code itself.
set(code "")
foreach(header IN LISTS core_headers kit_headers)
  file(READ ${header} text)
  string(REGEX REPLACE "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/|[ \r\n]+" "" text "${text}")
  string(APPEND code "${text}")
endforeach()
string(SHA256 digest "${code}")
string(SUBSTRING ${digest} 0 8 DIGEST)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${core_headers} ${kit_headers})

list(TRANSFORM core_headers REPLACE "^.*/(.*)$" "#include \"volley/\\1\"")
list(JOIN core_headers "\n" INCLUDES)
foreach(header version.h volley.h)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${header}.in ${PROJECT_BINARY_DIR}/include/volley/${header})
endforeach()
