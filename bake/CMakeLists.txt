assay_module(bake
  SOURCES face_masks.cpp face_mesh.cpp face_sdf.cpp
  USES core raster assets animation)
