cmake_minimum_required(VERSION 3.22)
project(assay VERSION 0.1.0 LANGUAGES CXX)

option(ASSAY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

foreach(folder core raster materials pipeline golden assets animation bake api cli)
  add_subdirectory(${folder})
endforeach()

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
