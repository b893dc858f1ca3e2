# Templates over a number type, so there is nothing to compile here.
add_library(assay_materials INTERFACE)
target_link_libraries(assay_materials INTERFACE assay_core)
