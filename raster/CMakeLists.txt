assay_module(raster
  SOURCES clip.cpp pixel_history.cpp screen.cpp
  ISA_SOURCES bin.cpp cover.cpp planes.cpp rasterizer.cpp shade.cpp
  USES core)
