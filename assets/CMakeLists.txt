assay_module(assets
  SOURCES
    axes.cpp clip_file.cpp dynamic_chain.cpp formula.cpp glb_writer.cpp gltf.cpp gltf_draco.cpp
    gltf_file.cpp gltf_material.cpp gltf_mesh.cpp key_reader.cpp loader.cpp model.cpp obj.cpp
    obj_materials.cpp overrides.cpp rig.cpp scene_deformers.cpp scene_file.cpp
    scene_includes.cpp scene_materials.cpp scene_objects.cpp
    scene_schema.cpp triangulate.cpp unity.cpp unity_mesh.cpp vat_file.cpp vrm.cpp vrm_material.cpp
    vrm_springs.cpp wavefront_text.cpp
  USES core materials
  LIBRARIES nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader)
# libdraco exports copies of tinygltf and stb_image, so it must be linked after both, and no
# other module may link tinygltf. Its static library would put fused multiplies into our programs.
target_link_libraries(assay_core INTERFACE PkgConfig::draco)
