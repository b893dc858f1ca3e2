assay_module(api
  SOURCES bake.cpp bench.cpp check.cpp debugger.cpp picture.cpp render.cpp replay.cpp run.cpp
  USES core pipeline trace golden assets animation bake)
target_compile_definitions(assay_api PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
