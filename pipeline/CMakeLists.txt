assay_module(pipeline
  SOURCES deformers.cpp frame.cpp render_state.cpp renderer.cpp stage_order.cpp targets.cpp
  ISA_SOURCES
    deform.cpp edge.cpp effects.cpp final.cpp gbuffer.cpp lighting.cpp motion.cpp sensor.cpp
    shadow.cpp stages.cpp surface_pass.cpp taa.cpp
  USES core raster materials)
