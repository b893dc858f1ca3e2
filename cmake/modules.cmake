# How each folder becomes a library, and how a source is compiled once for each instruction set.

add_library(assay_options INTERFACE)
target_include_directories(assay_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(assay_options INTERFACE fmt::fmt)
# Same bits: nothing may fuse a multiply with an add, as gcc 12's vectoriser does even with
# contraction off, and Eigen must sum in one order everywhere.
target_compile_options(assay_options INTERFACE
  -fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno
  -fsigned-char -fno-semantic-interposition)
if(PROJECT_IS_TOP_LEVEL)
  target_compile_options(assay_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wdouble-promotion -Wfloat-conversion
    $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
else()
  # Whatever the project around it builds with: unoptimised stages are of no use, and sealing needs
  # machine code.
  target_compile_options(assay_options INTERFACE -O2 -fno-lto -w)
endif()
if(ASSAY_EXTENSION)
  target_compile_definitions(assay_options INTERFACE ASSAY_EXTENSION="${ASSAY_EXTENSION}")
  target_include_directories(assay_options INTERFACE ${ASSAY_EXTENSION_INCLUDES})
endif()
target_compile_definitions(assay_options INTERFACE EIGEN_DONT_VECTORIZE EIGEN_MPL2_ONLY)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(ASSAY_VECTOR_ISAS sse4 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(ASSAY_VECTOR_ISAS neon)
endif()
set(ASSAY_FLAGS_sse4 -msse4.2 -mpopcnt)
set(ASSAY_FLAGS_avx2 -mavx2 -mbmi -mpopcnt -mf16c -mtune=haswell)
set(ASSAY_FLAGS_avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mbmi)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # gcc 12 takes the deliberately undefined operands in its own AVX-512 intrinsics for mistakes.
  list(APPEND ASSAY_FLAGS_avx512 -Wno-uninitialized -Wno-maybe-uninitialized)
  # Left alone, it copies a struct of vectors in 16-byte pieces, and each load of a whole one stalls.
  # And it makes each integer constant anew from a scalar register, in three instructions.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    list(APPEND ASSAY_FLAGS_avx2
      -mmove-max=256 -mstore-max=256 -mtune-ctrl=^inter_unit_moves_to_vec)
    list(APPEND ASSAY_FLAGS_avx512 -mmove-max=512 -mstore-max=512)
  endif()
endif()

# Adds to `target` the scalar copy of some sources, and a sealed copy for each vector ISA.
function(assay_isa_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  foreach(isa IN LISTS ASSAY_VECTOR_ISAS)
    set(objects ${target}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    target_link_libraries(${objects} PRIVATE assay_options xsimd)
    target_compile_definitions(${objects} PRIVATE ASSAY_ISA=${isa})
    target_compile_options(${objects} PRIVATE
      ${ASSAY_FLAGS_${isa}} "$<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique;-fpeel-loops;-fschedule-insns;-fsched-pressure>")

    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${objects}.o)
    set(script ${PROJECT_SOURCE_DIR}/cmake/seal.cmake)
    add_custom_command(OUTPUT ${sealed}
      COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DNM=${CMAKE_NM}
              -DOBJCOPY=${CMAKE_OBJCOPY} "-DOBJECTS=$<TARGET_OBJECTS:${objects}>"
              -DOUTPUT=${sealed} -P ${script}
      DEPENDS ${objects} $<TARGET_OBJECTS:${objects}> ${script}
      VERBATIM)
    target_sources(${target} PRIVATE ${sealed})
  endforeach()
endfunction()

# assay_module(NAME [SOURCES ...] [ISA_SOURCES ...] [USES module...] [LIBRARIES third-party...])
function(assay_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;ISA_SOURCES;USES;LIBRARIES" ${ARGN})
  add_library(assay_${name} STATIC ${ARG_SOURCES})
  list(TRANSFORM ARG_USES PREPEND assay_)
  target_link_libraries(assay_${name} PUBLIC ${ARG_USES} PRIVATE assay_options ${ARG_LIBRARIES})
  if(ARG_ISA_SOURCES)
    assay_isa_sources(assay_${name} ${ARG_ISA_SOURCES})
  endif()
endfunction()
