if(NOT TARGET assay-vulkan)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Vulkan REQUIRED)

add_library(hide_format_layer MODULE hide_format_layer.cpp)
target_link_libraries(hide_format_layer PRIVATE assay_options Vulkan::Headers)
add_dependencies(assay_tests hide_format_layer)

set(programs
  ASSAY_PROGRAM=$<TARGET_FILE:assay>
  ASSAY_VULKAN_PROGRAM=$<TARGET_FILE:assay-vulkan>
  ASSAY_HIDE_FORMAT_LAYER=$<TARGET_FILE:hide_format_layer>)
add_test(NAME Vulkan.BackendOnLavapipe
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/backend_test.py)
set_tests_properties(Vulkan.BackendOnLavapipe PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT "${programs}")

add_test(NAME Vulkan.PlantedFaultsOnLavapipe
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/../faults/quick_test.py
          ${CMAKE_CURRENT_BINARY_DIR}/faults)
set_tests_properties(Vulkan.PlantedFaultsOnLavapipe PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT ASSAY_PROGRAMS=$<TARGET_FILE_DIR:assay>)
