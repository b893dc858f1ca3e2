assay_module(bundle
  SOURCES index.cpp key_writer.cpp mesh_reader.cpp reader.cpp writer.cpp
  USES core materials pipeline assets
  LIBRARIES nlohmann_json::nlohmann_json)
