# Three libraries that Debian compiles are bare headers in vcpkg. This gives them Debian's targets.

# assay_compile_header(NAME HEADER MACRO), where MACRO makes HEADER define its functions.
function(assay_compile_header name header macro)
  find_path(${name}_FOLDER ${header} REQUIRED)
  set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#define ${macro}\n#include <${header}>\n")
  add_library(${name} STATIC ${source})
  target_include_directories(${name} SYSTEM PUBLIC ${${name}_FOLDER})
  target_compile_options(${name} PRIVATE -ffp-contract=off)
endfunction()

assay_compile_header(vcpkg_stb stb_image.h STB_IMAGE_IMPLEMENTATION)
add_library(PkgConfig::stb ALIAS vcpkg_stb)

assay_compile_header(vcpkg_tinygltf tiny_gltf.h TINYGLTF_IMPLEMENTATION)
# assay decodes the images itself.
target_compile_definitions(vcpkg_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(vcpkg_tinygltf PRIVATE nlohmann_json::nlohmann_json)
add_library(TinyGLTF::TinyGLTF ALIAS vcpkg_tinygltf)

find_package(httplib CONFIG REQUIRED)
add_library(PkgConfig::httplib ALIAS httplib::httplib)
