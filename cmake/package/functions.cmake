# The functions for other projects. docs/library.md and docs/extending.md describe them.
cmake_policy(VERSION 3.22)

# assay_add_golden_test(NAME name INPUT path COMMAND backend arguments...
#                       [OPTIONS ...] [CHECK_OPTIONS ...] [PROGRAM target])
function(assay_add_golden_test)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "NAME;INPUT;PROGRAM" "COMMAND;OPTIONS;CHECK_OPTIONS")
  if(NOT ARG_NAME OR NOT ARG_INPUT OR NOT ARG_COMMAND OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assay_add_golden_test needs NAME, INPUT and COMMAND, in that form")
  endif()
  if(NOT ARG_PROGRAM)
    set(ARG_PROGRAM assay::program)
  endif()
  list(POP_FRONT ARG_COMMAND backend)
  if(TARGET ${backend})
    set(backend $<TARGET_FILE:${backend}>)
  endif()
  cmake_path(ABSOLUTE_PATH ARG_INPUT NORMALIZE)
  string(REGEX REPLACE "[^A-Za-z0-9_.-]|^\\." "_" folder ${ARG_NAME})
  add_test(NAME ${ARG_NAME}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${ARG_PROGRAM}> -DINPUT=${ARG_INPUT}
            -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/assay-tests/${folder}
            "-DBACKEND=${backend};${ARG_COMMAND}" "-DOPTIONS=${ARG_OPTIONS}"
            "-DCHECK_OPTIONS=${ARG_CHECK_OPTIONS}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/golden_test.cmake)
  set_tests_properties(${ARG_NAME} PROPERTIES LABELS golden)
endfunction()

# assay_add_program(name HEADERS path... [MATERIALS type...] [STAGES type...]
#                   [INCLUDE_DIRECTORIES folder...])
function(assay_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "HEADERS;MATERIALS;STAGES;INCLUDE_DIRECTORIES")
  if(NOT ARG_HEADERS OR NOT (ARG_MATERIALS OR ARG_STAGES) OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assay_add_program needs HEADERS, and MATERIALS or STAGES")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})

  set(includes "")
  foreach(header IN LISTS ARG_HEADERS)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    string(APPEND includes "#include \"${header}\"\n")
  endforeach()
  set(folders "")
  foreach(included IN LISTS ARG_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH included NORMALIZE)
    list(APPEND folders ${included})
  endforeach()
  list(JOIN ARG_MATERIALS ", " materials)
  list(JOIN ARG_STAGES ", " stages)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/extension.hpp.in ${folder}/extension.hpp @ONLY)

  # As a project of its own, it takes none of the caller's flags.
  set(program ${folder}/bin/assay)
  set(library ${folder}/lib/libassay.so)
  include(ExternalProject)
  ExternalProject_Add(${name}
    SOURCE_DIR ${ASSAY_SOURCES_DIR} BINARY_DIR ${folder} PREFIX ${folder}/steps
    CMAKE_CACHE_ARGS
      -DCMAKE_CXX_COMPILER:FILEPATH=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS:STRING=
      -DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}
      -DCMAKE_UNITY_BUILD:BOOL=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE:STRING=0
      -DASSAY_TESTS:BOOL=OFF -DASSAY_INSTALL:BOOL=OFF -DASSAY_VULKAN:BOOL=OFF
      -DASSAY_EXTENSION:FILEPATH=${folder}/extension.hpp -DASSAY_EXTENSION_INCLUDES:STRING=${folders}
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${program} ${library} USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")

  add_executable(${name}::program IMPORTED GLOBAL)
  set_target_properties(${name}::program PROPERTIES IMPORTED_LOCATION ${program})
  add_library(${name}::assay SHARED IMPORTED GLOBAL)
  set_target_properties(${name}::assay PROPERTIES IMPORTED_LOCATION ${library}
    INTERFACE_INCLUDE_DIRECTORIES ${ASSAY_SOURCES_DIR}/library/include)
  add_dependencies(${name}::program ${name})
  add_dependencies(${name}::assay ${name})
endfunction()
