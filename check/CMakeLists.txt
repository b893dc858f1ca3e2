assay_module(check
  SOURCES
    bias.cpp codes.cpp diagnosis.cpp evidence.cpp external.cpp judge.cpp mesh_bounds.cpp
    named_values.cpp parts.cpp screen_bounds.cpp triangle.cpp view.cpp world_errors.cpp
  USES core raster materials pipeline golden)
