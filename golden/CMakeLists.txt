assay_module(golden
  SOURCES agreement.cpp exact_check.cpp manifest.cpp set_writer.cpp
  USES core pipeline
  LIBRARIES nlohmann_json::nlohmann_json)
