assay_module(bake
  SOURCES
    capture_import.cpp environment.cpp face_masks.cpp face_mesh.cpp face_sdf.cpp glass.cpp
    laplacian.cpp light2d_file.cpp nnls.cpp ray_mesh.cpp rigid_fit.cpp sequence.cpp vat.cpp
    vat_elements.cpp vat_source.cpp
  ISA_SOURCES light2d.cpp
  USES core raster assets pipeline animation
  LIBRARIES Eigen3::Eigen nlohmann_json::nlohmann_json)
target_include_directories(assay_bake SYSTEM PRIVATE ${nanoflann_FOLDER})
