assay_module(core
  SOURCES
    block_image.cpp bptc.cpp s3tc.cpp
    crc32.cpp dds_file.cpp exr_file.cpp exr_writer.cpp file_texels.cpp files.cpp hash.cpp image.cpp
    image_file.cpp isa.cpp json.cpp matrix.cpp mesh.cpp meter.cpp mips.cpp names.cpp platform.cpp
    profile.cpp range.cpp range_sampler.cpp range_tracer.cpp rotation.cpp srgb.cpp staged_folder.cpp
    stb_file.cpp texel_codes.cpp texture.cpp traced.cpp workers.cpp
  ISA_SOURCES device_filter.cpp device_lod.cpp sampler.cpp
  LIBRARIES
    Eigen3::Eigen nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::libdeflate
    PkgConfig::stb PkgConfig::xxhash TBB::tbb)
# These only move bytes and divide, so the vectoriser has nothing to fuse.
set_source_files_properties(exr_writer.cpp stb_file.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-ftree-vectorize>")
