assay_module(trace
  SOURCES
    difference.cpp events.cpp fragments.cpp lookups.cpp pixel.cpp traced_stages.cpp watch.cpp
  USES core raster materials pipeline)
