# What all of Volley's targets have in common.

function(volley_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  # Without contraction, a * b + c rounds twice on every CPU, whether or not it has FMA.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition -fopenmp-simd
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    "$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wvla;-Wstrict-prototypes;-Wmissing-prototypes>"
    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  if(VOLLEY_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(VOLLEY_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -O1 -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()

# A static library of every C file under the calling folder, or under the folders that follow.
function(volley_add_layer target)
  set(patterns *.c)
  if(ARGN)
    list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} STATIC ${sources})
  volley_configure_target(${target})
endfunction()

# Compiles the target's NAME_kernel.c files again for each wider vector path.
function(volley_add_vector_paths target)
  get_target_property(kernels ${target} SOURCES)
  list(FILTER kernels INCLUDE REGEX "_kernel\\.c$")
  if(NOT kernels OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
  endif()
  set(AVX2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(AVX512_flags ${AVX2_flags} -mavx512f -mavx512vl -mavx512dq -mavx512bw
    -mprefer-vector-width=512)
  foreach(path AVX2 AVX512)
    add_library(${target}_${path} OBJECT ${kernels})
    volley_configure_target(${target}_${path})
    target_compile_definitions(${target}_${path} PRIVATE VL_PATH_${path})
    target_compile_options(${target}_${path} PRIVATE ${${path}_flags})
    target_include_directories(${target}_${path} PRIVATE
      $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${path}>)
  endforeach()
endfunction()

# Puts files inside the target, as `const vl_embedded_file TABLE[]` (see volley/embedded.h),
# named by their paths from BASE.
function(volley_embed target table base)
  set(blobs "")
  set(rows "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH name "${base}" "${file}")
    set(blob ${table}_${index})
    string(APPEND blobs
      "__asm__(\".pushsection .rodata\\n${blob}: .incbin \\\"${file}\\\"\\n\"\n"
      "        \"${blob}_end: .byte 0\\n.popsection\");\n"
      "extern const char ${blob}[], ${blob}_end[];\n")
    string(APPEND rows "  {\"${name}\", ${blob}, ${blob}_end},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${table}.c")
  file(GENERATE OUTPUT "${source}" CONTENT
    "#include \"volley/embedded.h\"\n${blobs}const vl_embedded_file ${table}[] = {\n${rows}  {0}};\n")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
