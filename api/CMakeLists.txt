assay_module(api
  SOURCES
    bake_clip.cpp bake_environment.cpp bake_face.cpp bake_glass.cpp bake_light2d.cpp bake_output.cpp
    bake_vat.cpp bench.cpp bench_comparison.cpp bench_files.cpp check.cpp check_exact.cpp
    debugger.cpp examination.cpp export.cpp picture.cpp render.cpp replay.cpp run.cpp source.cpp
    suite.cpp suite_file.cpp suite_hashes.cpp
  USES core pipeline trace golden check assets bundle animation bake
  LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(assay_api PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")
