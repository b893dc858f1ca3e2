assay_module(bake
  SOURCES
    capture_import.cpp face_masks.cpp face_mesh.cpp face_sdf.cpp laplacian.cpp
    nnls.cpp rigid_fit.cpp sequence.cpp vat.cpp vat_elements.cpp vat_source.cpp
  USES core raster assets pipeline animation
  LIBRARIES Eigen3::Eigen)
target_include_directories(assay_bake SYSTEM PRIVATE ${nanoflann_FOLDER})
