add_library(assay_library SHARED build_frame.cpp checker.cpp frames.cpp renderer.cpp)
add_library(assay::assay ALIAS assay_library)
target_include_directories(assay_library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(assay_library PRIVATE assay_api assay_options nlohmann_json::nlohmann_json)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(assay_library PRIVATE LINKER:--version-script=${exports})
set_target_properties(assay_library PROPERTIES
  OUTPUT_NAME assay EXPORT_NAME assay VERSION ${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports})
