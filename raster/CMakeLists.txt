assay_module(raster
  SOURCES clip.cpp screen.cpp
  ISA_SOURCES bin.cpp cover.cpp rasterizer.cpp shade.cpp
  USES core)
