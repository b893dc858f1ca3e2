# The pages are compiled in, as string literals.
set(page "#pragma once\n#include <string_view>\nnamespace assay::page {\n")
foreach(file index.html viewer.css viewer.js trace.css trace.js report.html report.css report.js)
  file(READ page/${file} text)
  string(MAKE_C_IDENTIFIER ${file} name)
  string(APPEND page "inline constexpr std::string_view ${name} = R\"page(${text})page\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
endforeach()
file(CONFIGURE OUTPUT generated/page.hpp CONTENT "@page@}\n" @ONLY)

add_executable(assay
  bake_commands.cpp bake_light_commands.cpp judge.cpp junit.cpp main.cpp print.cpp print_trace.cpp
  progress_line.cpp report_file.cpp report_page.cpp run_bench.cpp run_suite.cpp trace_json.cpp
  trace_lines.cpp verdict_json.cpp verdict_lines.cpp verdict_summary.cpp viewer.cpp)
add_executable(assay::program ALIAS assay)
set_target_properties(assay PROPERTIES EXPORT_NAME program)
target_include_directories(assay SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(assay PRIVATE
  assay_api assay_options CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib)
