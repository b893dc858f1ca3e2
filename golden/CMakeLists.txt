assay_module(golden
  SOURCES
    agreement.cpp dump.cpp dump_channels.cpp dump_codes.cpp dump_listing.cpp dump_mapping.cpp
    dump_pattern.cpp dump_values.cpp exact_check.cpp manifest.cpp set_writer.cpp
  USES core pipeline
  LIBRARIES nlohmann_json::nlohmann_json)
