# The example consumer, and beside it a program that does what could disturb assay.
cmake_minimum_required(VERSION 3.22)
project(neighbour LANGUAGES CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

enable_testing()
add_subdirectory(../../examples/consumer consumer)
if(NOT TARGET assay::assay)
  find_package(assay REQUIRED)
endif()
find_package(Eigen3 REQUIRED NO_MODULE)

foreach(name neighbour fast_neighbour)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE neighbour_objects)
  # Its own stb and Eigen then win over any library's that are not kept private.
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
endforeach()
add_library(neighbour_objects OBJECT neighbour.cpp)
target_link_libraries(neighbour_objects PUBLIC assay::assay PRIVATE Eigen3::Eigen)
target_compile_options(neighbour_objects PRIVATE -ffast-math)
target_link_options(fast_neighbour PRIVATE -ffast-math)

# A backend that draws another frame than it is asked to.
assay_add_golden_test(NAME Program.wrong INPUT ${ASSAY_SCENES_DIR}/body.json
  COMMAND assay::program render {input} -o {dump} --size 64x48 --set /final/exposure=1.1
  OPTIONS --size 64x48)
set_tests_properties(Program.wrong PROPERTIES PASS_REGULAR_EXPRESSION "stage final.*check failed")
