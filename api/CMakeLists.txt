assay_module(api
  SOURCES bake.cpp bench.cpp check.cpp render.cpp run.cpp
  USES core pipeline golden assets animation bake)
target_compile_definitions(assay_api PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
