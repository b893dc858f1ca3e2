# A project that uses assay: an installed one, or with -DASSAY_GIT_URL=... one that it fetches.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

set(ASSAY_GIT_TAG main CACHE STRING "The commit of assay to fetch")
if(ASSAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(assay GIT_REPOSITORY ${ASSAY_GIT_URL} GIT_TAG ${ASSAY_GIT_TAG})
  FetchContent_MakeAvailable(assay)
else()
  find_package(assay REQUIRED)
endif()

add_executable(render render.cpp)
target_link_libraries(render PRIVATE assay::assay)

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE assay::assay)

# Golden tests of a backend that is a program. Yours goes in the place of assay::vulkan.
enable_testing()
if(TARGET assay::vulkan)
  foreach(scene eye motion)
    assay_add_golden_test(NAME Program.${scene} INPUT ${ASSAY_SCENES_DIR}/${scene}.json
      COMMAND assay::vulkan {bundle} -o {dump} OPTIONS --size 160x120)
  endforeach()
endif()

# Golden tests of a backend that is linked in.
find_package(GTest REQUIRED)
include(GoogleTest)
add_executable(golden_tests golden_tests.cpp)
target_link_libraries(golden_tests PRIVATE assay::assay GTest::gtest)
target_compile_definitions(golden_tests PRIVATE SCENES="${ASSAY_SCENES_DIR}")
gtest_discover_tests(golden_tests)
