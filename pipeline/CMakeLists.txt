assay_module(pipeline
  SOURCES frame.cpp renderer.cpp targets.cpp
  ISA_SOURCES deform.cpp final.cpp gbuffer.cpp lighting.cpp stages.cpp
  USES core raster materials)
