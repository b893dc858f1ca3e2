find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND OR NOT Vulkan_GLSLC_EXECUTABLE OR Vulkan_VERSION VERSION_LESS 1.3)
  message(STATUS "Skipping assay-vulkan, which needs Vulkan 1.3 and glslc")
  return()
endif()

set(materials body cloth eye face glass hair hull human_eye mouth scenery socks two_map)
set(added_stages clouds linear_depth object_id rain_sheet)
set(stages
  edge.frag final.frag id.frag id.vert lighting_character.frag lighting_scenery.frag
  lighting_sky.frag motion.frag motion.vert motion_sky.frag screen.vert sensor_samples.frag
  sensor_state.frag shadow.frag shadow.vert surface.vert taa.frag)
file(GLOB includes CONFIGURE_DEPENDS shaders/*.glsl)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/shaders)

# Drivers optimise after they specialise, so glslc is not asked to, and names survive for debuggers.
function(assay_shader name source)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}.spv)
  add_custom_command(OUTPUT ${module}
    COMMAND Vulkan::glslc --target-env=vulkan1.1 $<$<BOOL:${ASSAY_WERROR}>:-Werror> ${ARGN}
            ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${source} -o ${module}
    DEPENDS shaders/${source} ${includes}
    COMMAND_EXPAND_LISTS VERBATIM)
  set(modules ${modules} ${module} PARENT_SCOPE)
endfunction()

set(modules "")
foreach(stage IN LISTS stages)
  assay_shader(${stage} ${stage})
endforeach()
foreach(stage IN LISTS added_stages)
  assay_shader(${stage}.frag ${stage}.frag)
endforeach()
foreach(material IN LISTS materials)
  assay_shader(${material}.frag ${material}.frag)
  assay_shader(${material}.effects.frag ${material}.frag -DEFFECTS)
endforeach()

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_shaders.hpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${modules}" -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${modules} embed.cmake
  VERBATIM)
add_custom_target(assay_shaders DEPENDS ${embedded})

# Vulkan's structures are meant to be filled in part. It is a library so as to follow -Wextra.
add_library(assay_vulkan_options INTERFACE)
target_compile_options(assay_vulkan_options INTERFACE -Wno-missing-field-initializers)
target_link_libraries(assay_vulkan_options INTERFACE Vulkan::Headers)

add_executable(assay-vulkan
  added_stages.cpp assets.cpp bench.cpp bundle.cpp capture.cpp commands.cpp descriptors.cpp
  device.cpp draw.cpp dump.cpp frame.cpp instance.cpp main.cpp material.cpp parameters.cpp
  passes.cpp pipelines.cpp renderer.cpp report.cpp resources.cpp run.cpp shaders.cpp targets.cpp
  value.cpp vertex_textures.cpp)
add_executable(assay::vulkan ALIAS assay-vulkan)
set_target_properties(assay-vulkan PROPERTIES EXPORT_NAME vulkan)
add_dependencies(assay-vulkan assay_shaders)
add_dependencies(assay_programs assay-vulkan)
target_include_directories(assay-vulkan SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(assay-vulkan PRIVATE
  assay_core assay_options assay_vulkan_options CLI11::CLI11 nlohmann_json::nlohmann_json
  Vulkan::Vulkan)
