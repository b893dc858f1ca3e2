assay_module(api
  SOURCES
    bake.cpp bench.cpp check.cpp debugger.cpp export.cpp picture.cpp render.cpp replay.cpp run.cpp
    source.cpp
  USES core pipeline trace golden assets bundle animation bake)
target_compile_definitions(assay_api PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
