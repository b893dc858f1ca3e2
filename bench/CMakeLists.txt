if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(benchmark REQUIRED)

add_executable(assay_bench main.cpp workloads.cpp)
assay_isa_sources(assay_bench depth_pass.cpp)
target_link_libraries(assay_bench PRIVATE assay_api assay_options benchmark::benchmark)
target_compile_definitions(assay_bench PRIVATE ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(assay_agreement agreement.cpp)
target_link_libraries(assay_agreement PRIVATE assay_api assay_options)

add_executable(assay_prepare prepare.cpp)
target_link_libraries(assay_prepare PRIVATE assay_api assay_options)
