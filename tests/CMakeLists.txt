add_library(assay_test_options INTERFACE)
target_link_libraries(assay_test_options INTERFACE assay_api assay_options)
target_compile_definitions(assay_test_options INTERFACE ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(same_primitives STATIC)
assay_isa_sources(same_primitives same_bits/primitives.cpp)
target_link_libraries(same_primitives PUBLIC assay_core assay_options)

add_executable(same_stages
  same_bits/stages.cpp same_bits/still_life.cpp same_bits/still_life_materials.cpp)
target_link_libraries(same_stages PRIVATE same_primitives assay_pipeline)

add_executable(same_bits same_bits/main.cpp)
target_link_libraries(same_bits PRIVATE same_primitives assay_test_options)
add_test(NAME SameBits.OnEveryIsaAndThreadCount COMMAND same_bits ${CMAKE_CURRENT_BINARY_DIR}/set)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

file(GLOB cases CONFIGURE_DEPENDS */*_test.cpp)
add_executable(assay_tests ${cases} support/scenes.cpp support/support.cpp)
assay_isa_sources(assay_tests raster/canvas.cpp)
target_link_libraries(assay_tests PRIVATE
  assay_test_options assay::assay GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json OpenEXR::OpenEXR
  ZLIB::ZLIB)
target_compile_definitions(assay_tests PRIVATE ASSAY_PROGRAM="$<TARGET_FILE:assay>")
# Optimising the tests further would cost more in building than it saves in running.
target_compile_options(assay_tests PRIVATE $<$<CONFIG:Release>:-O1>)
# As one unit, they would leave the other cores idle.
set_target_properties(assay_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 18)
target_precompile_headers(assay_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/format.h>)
add_dependencies(assay_tests assay_programs)
gtest_discover_tests(assay_tests DISCOVERY_MODE PRE_TEST)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Viewer.InHeadlessChromium
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/viewer_test.py)
add_test(NAME Report.InHeadlessChromium
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/report_test.py)
set_tests_properties(Viewer.InHeadlessChromium Report.InHeadlessChromium PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 300
  ENVIRONMENT "ASSAY_PROGRAM=$<TARGET_FILE:assay>;ASSAY_SCREENSHOTS=${CMAKE_CURRENT_BINARY_DIR}/screenshots")

add_subdirectory(gpu)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp support/support.cpp)
  target_link_libraries(fuzz_readers PRIVATE assay_test_options GTest::gtest)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
