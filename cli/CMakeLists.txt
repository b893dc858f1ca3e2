add_executable(assay main.cpp print.cpp)
target_link_libraries(assay PRIVATE assay_api assay_options CLI11::CLI11 nlohmann_json::nlohmann_json)
