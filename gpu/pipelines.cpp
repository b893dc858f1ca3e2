#include "gpu/pipelines.hpp"

#include <vector>

#include "gpu/targets.hpp"

namespace assay::gpu {
namespace {

constexpr VkColorComponentFlags red_green = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT;
constexpr VkColorComponentFlags red_green_blue = red_green | VK_COLOR_COMPONENT_B_BIT;
constexpr VkColorComponentFlags all_channels = red_green_blue | VK_COLOR_COMPONENT_A_BIT;

/// Eyes differ from other characters only in the bit that the mask leaves out.
constexpr VkStencilOpState stencil_equal{.compareOp = VK_COMPARE_OP_EQUAL, .compareMask = 0xDF};
constexpr VkStencilOpState stencil_exact{.compareOp = VK_COMPARE_OP_EQUAL, .compareMask = 0xFF};
constexpr VkStencilOpState stencil_replace{
    .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 0xFF};

struct PassState {
  std::string vertex = "screen.vert";
  /// One binding each. A pass with none covers the screen, and has no depth test.
  std::vector<VkFormat> attributes;
  std::vector<VkFormat> colors;
  VkColorComponentFlags write_mask = all_channels;
  VkFormat depth = depth_format;
  bool depth_write = false;
  const VkStencilOpState* stencil = nullptr;
};

PassState state_of(Pass pass) {
  constexpr VkFormat vec3 = VK_FORMAT_R32G32B32_SFLOAT;
  constexpr VkFormat vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
  switch (pass) {
    case Pass::shadow:
      return {.vertex = "shadow.vert",
              .attributes = {vec3, vec3, vec4, vec4},
              .depth = shadow_format,
              .depth_write = true};
    case Pass::gbuffer:
      return {.vertex = "surface.vert",
              .attributes = {vec3, vec3, vec4, vec4},
              .colors = {normal_format, srgb_format, srgb_format, code_format, code_format,
                         code_format},
              .depth_write = true,
              .stencil = &stencil_replace};
    case Pass::id:
      return {.vertex = "id.vert",
              .attributes = {VK_FORMAT_R32_UINT},
              .colors = {id_format},
              .depth_write = true};
    case Pass::effects:
      return {.vertex = "surface.vert",
              .attributes = {vec3, vec3, vec4, vec4},
              .colors = {light_format, code_format},
              .write_mask = red_green_blue};
    case Pass::motion:
      return {.vertex = "motion.vert",
              .attributes = {vec3, vec3, vec4, vec4, vec3, vec3, vec4, vec4},
              .colors = {normal_format},
              .write_mask = red_green};
    case Pass::lighting: return {.colors = {light_format}, .stencil = &stencil_equal};
    case Pass::motion_sky:
      return {.colors = {normal_format}, .write_mask = red_green, .stencil = &stencil_exact};
    case Pass::added_value: return {.colors = {value_format}, .depth = VK_FORMAT_UNDEFINED};
    case Pass::added_color:
    case Pass::filter: return {.colors = {light_format}, .depth = VK_FORMAT_UNDEFINED};
    case Pass::final: break;
  }
  return {.colors = {srgb_format}, .depth = VK_FORMAT_UNDEFINED};
}

std::vector<VkPipelineColorBlendAttachmentState> blend_states(Pass pass, const PassState& state,
                                                              Blend blend) {
  std::vector<VkPipelineColorBlendAttachmentState> states(state.colors.size(),
                                                          {.colorWriteMask = state.write_mask});
  if (pass != Pass::effects) return states;
  VkPipelineColorBlendAttachmentState& color = states[0];
  color.blendEnable = blend == Blend::none ? VK_FALSE : VK_TRUE;
  color.srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA;
  color.dstColorBlendFactor =
      blend == Blend::add ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
  states[1] = {.blendEnable = VK_TRUE,
               .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
               .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
               .colorBlendOp = VK_BLEND_OP_MAX,
               .colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
  return states;
}

/// State that varies by draw is dynamic, so that it does not multiply the pipelines.
std::vector<VkDynamicState> dynamic_states(Pass pass, const PassState& state) {
  std::vector states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                     VK_DYNAMIC_STATE_STENCIL_REFERENCE};
  if (!state.attributes.empty()) {
    for (const VkDynamicState varying :
         {VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE,
          VK_DYNAMIC_STATE_DEPTH_COMPARE_OP, VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE}) {
      states.push_back(varying);
    }
  }
  if (pass == Pass::shadow) states.push_back(VK_DYNAMIC_STATE_DEPTH_BIAS);
  return states;
}

VkResult create_one_pipeline(VkDevice device, const VkGraphicsPipelineCreateInfo* info,
                             const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

constexpr VkBool32 vk_bool(bool value) { return value ? VK_TRUE : VK_FALSE; }

template <class List>
std::uint32_t length_of(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace

Pipelines::Pipelines(const Device& device, const Descriptors& descriptors, const Shaders& shaders)
    : device_(device), shaders_(shaders) {
  const auto layout = [&](std::initializer_list<SetKind> kinds, std::uint32_t push_constants = 0) {
    std::vector<VkDescriptorSetLayout> sets;
    for (const SetKind kind : kinds) sets.push_back(descriptors.layout(kind));
    const VkPushConstantRange shadow_view{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(std::int32_t)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = length_of(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = push_constants,
                                          .pPushConstantRanges = &shadow_view};
    return Owned<VkPipelineLayout, vkDestroyPipelineLayout>(device.get(), vkCreatePipelineLayout,
                                                            info, "create a pipeline layout");
  };
  mesh_layout_ = layout({SetKind::frame, SetKind::material, SetKind::draw, SetKind::streams}, 1);
  screen_layout_ = layout({SetKind::frame, SetKind::inputs});
  added_layout_ = layout({SetKind::frame, SetKind::material, SetKind::inputs});
}

VkPipeline Pipelines::get(Pass pass, const std::string& fragment, const Features& features,
                          Blend blend) {
  Pipeline& pipeline = pipelines_[{pass, fragment, features, blend}];
  if (pipeline.get() == VK_NULL_HANDLE) pipeline = create(pass, fragment, features, blend);
  return pipeline.get();
}

VkShaderModule Pipelines::shader_module(const std::string& name) {
  auto& made = modules_[name];
  if (made.get() == VK_NULL_HANDLE) {
    const std::vector<std::uint32_t>& words = shaders_.at(name);
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = words.size() * sizeof(std::uint32_t),
                                        .pCode = words.data()};
    made = {device_.get(), vkCreateShaderModule, info, "load the shader " + name};
  }
  return made.get();
}

Pipelines::Pipeline Pipelines::create(Pass pass, const std::string& fragment,
                                      const Features& features, Blend blend) {
  const PassState state = state_of(pass);
  const bool draws_meshes = !state.attributes.empty();

  std::array<VkSpecializationMapEntry, Feature::count> constants{};
  for (std::uint32_t i = 0; i < constants.size(); ++i) {
    constants.at(i) = {i, i * std::uint32_t{sizeof features[0]}, sizeof features[0]};
  }
  const VkSpecializationInfo specialization{length_of(constants), constants.data(), sizeof features,
                                            features.data()};
  std::vector<VkPipelineShaderStageCreateInfo> stages;
  const auto add_stage = [&](VkShaderStageFlagBits stage, const std::string& name) {
    stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = stage,
                      .module = shader_module(name),
                      .pName = "main",
                      .pSpecializationInfo = &specialization});
  };
  add_stage(VK_SHADER_STAGE_VERTEX_BIT, state.vertex);
  if (!fragment.empty()) add_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment);

  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (std::uint32_t i = 0; i < state.attributes.size(); ++i) {
    bindings.push_back({.binding = i});
    attributes.push_back({.location = i, .binding = i, .format = state.attributes[i]});
  }
  const VkPipelineVertexInputStateCreateInfo vertex_input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = length_of(bindings),
      .pVertexBindingDescriptions = bindings.data(),
      .vertexAttributeDescriptionCount = length_of(attributes),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthBiasEnable = vk_bool(pass == Pass::shadow),
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkStencilOpState stencil = state.stencil != nullptr ? *state.stencil : VkStencilOpState{};
  const VkPipelineDepthStencilStateCreateInfo depth_stencil{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = vk_bool(draws_meshes),
      .depthWriteEnable = vk_bool(state.depth_write),
      .stencilTestEnable = vk_bool(state.stencil != nullptr),
      .front = stencil,
      .back = stencil};
  const std::vector blends = blend_states(pass, state, blend);
  const VkPipelineColorBlendStateCreateInfo color_blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = length_of(blends),
      .pAttachments = blends.data()};
  const std::vector varying = dynamic_states(pass, state);
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = length_of(varying),
      .pDynamicStates = varying.data()};
  const VkPipelineRenderingCreateInfo rendering{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = length_of(state.colors),
      .pColorAttachmentFormats = state.colors.data(),
      .depthAttachmentFormat = state.depth,
      .stencilAttachmentFormat = state.depth == depth_format ? depth_format : VK_FORMAT_UNDEFINED};

  VkPipelineLayout layout_across_screen =
      pass >= Pass::added_color ? added_layout() : screen_layout();
  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = length_of(stages),
      .pStages = stages.data(),
      .pVertexInputState = &vertex_input,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewport,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth_stencil,
      .pColorBlendState = &color_blend,
      .pDynamicState = &dynamic,
      .layout = draws_meshes ? mesh_layout() : layout_across_screen};
  return {device_.get(), create_one_pipeline, info,
          "create a pipeline of " + state.vertex + " " + fragment};
}

}  // namespace assay::gpu
