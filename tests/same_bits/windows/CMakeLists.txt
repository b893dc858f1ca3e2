# same_stages for Windows. It is a project apart, as Debian has none of assay's libraries for MinGW.
cmake_minimum_required(VERSION 3.22)
project(same_stages LANGUAGES CXX)

set(ASSAY_VECTOR_ISA avx2 CACHE STRING "The ISA that is built beside scalar: sse4, avx2 or avx512")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

# These need only their headers. Links to them keep the rest of Linux's headers out of reach.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(path eigen3/Eigen fmt xsimd xxhash.h)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK /usr/include/${path} ${headers}/${name} SYMBOLIC)
endforeach()
add_library(fmt::fmt INTERFACE IMPORTED)
include_directories(SYSTEM ${headers})
add_compile_definitions(FMT_HEADER_ONLY XXH_INLINE_ALL ASSAY_ONLY_VECTOR_ISA=${ASSAY_VECTOR_ISA})

# The compiler's flags are the product's own.
set(PROJECT_SOURCE_DIR ${root})
include(${root}/cmake/modules.cmake)
link_libraries(assay_options)

# So are the lists of sources: this reads the `assay_module` call of a folder, and nothing else.
function(read_module folder)
  file(READ ${root}/${folder}/CMakeLists.txt text)
  string(REGEX MATCH "assay_module\\(([^)]*)\\)" call "${text}")
  separate_arguments(words UNIX_COMMAND "${CMAKE_MATCH_1}")
  cmake_parse_arguments(ARG "" "" "SOURCES;ISA_SOURCES;USES;LIBRARIES" ${words})
  set(${folder}_once ${ARG_SOURCES} PARENT_SCOPE)
  set(${folder}_each ${ARG_ISA_SOURCES} PARENT_SCOPE)
endfunction()

# add_folder(FOLDER ONCE EACH), for the sources that are compiled once, and once for each ISA.
function(add_folder folder once each)
  cmake_path(GET folder FILENAME name)
  list(TRANSFORM once PREPEND ${root}/${folder}/)
  list(TRANSFORM each PREPEND ${root}/${folder}/)
  add_library(${name}_scalar OBJECT ${once} ${each})
  add_library(${name}_vector OBJECT ${each})
  target_compile_definitions(${name}_vector PRIVATE ASSAY_ISA=${ASSAY_VECTOR_ISA})
  target_compile_options(${name}_vector PRIVATE ${ASSAY_FLAGS_${ASSAY_VECTOR_ISA}})
  set(scalar_objects ${scalar_objects} $<TARGET_OBJECTS:${name}_scalar> PARENT_SCOPE)
  set(vector_objects ${vector_objects} $<TARGET_OBJECTS:${name}_vector> PARENT_SCOPE)
endfunction()

foreach(folder core raster pipeline)
  read_module(${folder})
endforeach()
# The rest of core is for files and for Linux.
set(core_once
  hash.cpp image.cpp isa.cpp matrix.cpp meter.cpp mips.cpp names.cpp range.cpp range_sampler.cpp
  range_tracer.cpp srgb.cpp texture.cpp traced.cpp)
add_folder(core "${core_once}" "${core_each}")
add_folder(raster "${raster_once}" "${raster_each}")
add_folder(pipeline "${pipeline_once}" "${pipeline_each}")
add_folder(tests/same_bits
  "stages.cpp;still_life.cpp;still_life_materials.cpp;windows/system.cpp" primitives.cpp)

# cmake/seal.cmake is for ELF. With one vector ISA the order does its work, as the linker keeps the
# first copy of an inline function.
add_executable(same_stages ${scalar_objects} ${vector_objects})
