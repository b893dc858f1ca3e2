// Records each stage, as the table of passes in docs/backend.md has it.
#include <algorithm>
#include <optional>

#include "gpu/renderer.hpp"

namespace assay::gpu {
namespace {

constexpr int character_stencil = 0x85;
constexpr int scenery_stencil = 0x02;
constexpr int sky_stencil = 0;
/// Its place in `shadow_views`, after the cascades.
constexpr std::int32_t character_view = 4;

struct Attachments {
  std::vector<DeviceImage*> colors;
  VkAttachmentLoadOp color_load = VK_ATTACHMENT_LOAD_OP_LOAD;
  VkClearColorValue clear_color{};
  DeviceImage* depth = nullptr;
  /// With this, depth and stencil are cleared and written. Without it they are only tested.
  std::optional<float> clear_depth;
};

VkRect2D rectangle(int x, int y, Size size) {
  const VkExtent3D extent = extent_of(size);
  return {{x, y}, {extent.width, extent.height}};
}

void set_viewport(VkCommandBuffer commands, const VkRect2D& area) {
  const VkViewport viewport{.x = static_cast<float>(area.offset.x),
                            .y = static_cast<float>(area.offset.y),
                            .width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &area);
}

void begin_pass(VkCommandBuffer commands, const Attachments& pass) {
  std::vector<VkRenderingAttachmentInfo> colors;
  for (DeviceImage* image : pass.colors) {
    image->prepare_for(commands, Use::color_target);
    colors.push_back({.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                      .imageView = image->view(),
                      .imageLayout = layout_for(Use::color_target),
                      .loadOp = pass.color_load,
                      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                      .clearValue = {.color = pass.clear_color}});
  }
  const Size size = (pass.depth != nullptr ? pass.depth : pass.colors.front())->size();
  VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                       .renderArea = rectangle(0, 0, size),
                       .layerCount = 1,
                       .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                       .pColorAttachments = colors.data()};

  VkRenderingAttachmentInfo depth{};
  if (pass.depth != nullptr) {
    const bool written = pass.clear_depth.has_value();
    const Use use = written ? Use::depth_target : Use::read_only_depth;
    pass.depth->prepare_for(commands, use);
    depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
             .imageView = pass.depth->view(),
             .imageLayout = layout_for(use),
             .loadOp = written ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
             .storeOp = written ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_NONE,
             .clearValue = {.depthStencil = {pass.clear_depth.value_or(0), sky_stencil}}};
    info.pDepthAttachment = &depth;
    if (pass.depth->format() == depth_format) info.pStencilAttachment = &depth;
  }
  vkCmdBeginRendering(commands, &info);
  set_viewport(commands, info.renderArea);
}

void copy_target(VkCommandBuffer commands, DeviceImage& from, DeviceImage& to) {
  from.prepare_for(commands, Use::copy_source);
  to.prepare_for(commands, Use::copy_destination);
  const VkImageSubresourceLayers level{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageCopy region{
      .srcSubresource = level, .dstSubresource = level, .extent = extent_of(from.size())};
  vkCmdCopyImage(commands, from.get(), layout_for(Use::copy_source), to.get(),
                 layout_for(Use::copy_destination), 1, &region);
}

void bind_streams(VkCommandBuffer commands, std::uint32_t first_binding, const DeviceMesh& mesh) {
  std::array<VkBuffer, 4> buffers{};
  std::ranges::transform(mesh.streams, buffers.begin(), &Buffer::get);
  const std::array<VkDeviceSize, 4> offsets{};
  vkCmdBindVertexBuffers2(commands, first_binding, buffers.size(), buffers.data(), offsets.data(),
                          nullptr, mesh.strides.data());
}

}  // namespace

VkDescriptorSet Renderer::inputs_set(Images inputs) {
  std::vector<VkDescriptorImageInfo> images;
  for (DeviceImage* image : inputs) {
    const Use use = image == &targets_.depth ? Use::read_only_depth : Use::sampled;
    image->prepare_for(commands().record(), use);
    images.push_back({context_.assets.sampler({}), image->sampled_view(), layout_for(use)});
  }
  // Unused bindings may legally be left unwritten, but lavapipe 22 reads them all.
  images.resize(screen_inputs, VkDescriptorImageInfo(images.front()));
  return context_.descriptors.make(SetKind::inputs, {}, images);
}

void Renderer::draw_screen(Pass pass, const std::string& shader, VkDescriptorSet inputs,
                           int stencil) {
  VkCommandBuffer cmd = commands().record();
  const std::array sets{frame_set_, inputs};
  vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, context_.pipelines.get(pass, shader));
  vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, context_.pipelines.screen_layout(),
                          0, inputs == VK_NULL_HANDLE ? 1 : 2, sets.data(), 0, nullptr);
  vkCmdSetStencilReference(cmd, VK_STENCIL_FACE_FRONT_AND_BACK, stencil);
  vkCmdDraw(cmd, 3, 1, 0, 0);
}

void Renderer::bind_frame_for_meshes() {
  vkCmdBindDescriptorSets(commands().record(), VK_PIPELINE_BIND_POINT_GRAPHICS,
                          context_.pipelines.mesh_layout(), 0, 1, &frame_set_, 0, nullptr);
}

void Renderer::draw_mesh(Pass pass, VkPipeline pipeline, const DeviceDraw& draw) {
  VkCommandBuffer cmd = commands().record();
  vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, context_.pipelines.mesh_layout(), 1,
                          pass == Pass::id ? 3 : 2, draw.sets.data(), 0, nullptr);

  DrawState state = draw.state;
  if (pass == Pass::shadow) {
    state.cull = VK_CULL_MODE_NONE;
    state.depth_compare = VK_COMPARE_OP_LESS;
  } else if (pass == Pass::motion) {
    state.depth_compare = VK_COMPARE_OP_EQUAL;
  }
  vkCmdSetCullMode(cmd, state.cull);
  vkCmdSetFrontFace(cmd, state.front_face);
  vkCmdSetDepthCompareOp(cmd, state.depth_compare);
  vkCmdSetStencilReference(cmd, VK_STENCIL_FACE_FRONT_AND_BACK, state.stencil);

  VkBuffer indices = draw.mesh.indices->get();
  if (pass == Pass::id) {
    const VkDeviceSize offset = 0;
    const VkDeviceSize stride = sizeof(std::uint32_t);
    vkCmdBindVertexBuffers2(cmd, 0, 1, &indices, &offset, nullptr, &stride);
    vkCmdDraw(cmd, draw.mesh.index_count, 1, 0, 0);
    return;
  }
  bind_streams(cmd, 0, draw.mesh);
  if (pass == Pass::motion) bind_streams(cmd, draw.mesh.streams.size(), draw.previous_mesh);
  vkCmdBindIndexBuffer(cmd, indices, 0, VK_INDEX_TYPE_UINT32);
  vkCmdDrawIndexed(cmd, draw.mesh.index_count, 1, 0, 0, 0);
}

void Renderer::record_shadow() {
  VkCommandBuffer cmd = commands().record();
  const auto draw_view = [&](std::int32_t view, bool DrawState::*casts) {
    vkCmdPushConstants(cmd, context_.pipelines.mesh_layout(), VK_SHADER_STAGE_VERTEX_BIT, 0,
                       sizeof view, &view);
    for (const DeviceDraw& draw : frame_.draws) {
      if (draw.state.*casts) draw_mesh(Pass::shadow, draw.shadow, draw);
    }
  };
  bind_frame_for_meshes();
  vkCmdSetDepthBias(cmd, frame_.constant_bias, 0, frame_.slope_bias);

  begin_pass(cmd, {.depth = &targets_.shadow_scene, .clear_depth = 1});
  for (std::int32_t i = 0; i < character_view; ++i) {
    set_viewport(
        cmd, rectangle(cascade_size.width * (i % 2), cascade_size.height * (i / 2), cascade_size));
    draw_view(i, &DrawState::scene_shadow);
  }
  vkCmdEndRendering(cmd);

  begin_pass(cmd, {.depth = &targets_.shadow_character, .clear_depth = 1});
  draw_view(character_view, &DrawState::character_shadow);
  vkCmdEndRendering(cmd);
}

void Renderer::record_gbuffer() {
  VkCommandBuffer cmd = commands().record();
  Targets& t = targets_;
  begin_pass(cmd, {.colors = {&t.normal, &t.albedo, &t.aux, &t.category, &t.scalar, &t.flags},
                   .color_load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                   .depth = &t.depth,
                   .clear_depth = far_depth()});
  bind_frame_for_meshes();
  for (const DeviceDraw& draw : frame_.draws) {
    if (!draw.state.in_effects) draw_mesh(Pass::gbuffer, draw.surface, draw);
  }
  vkCmdEndRendering(cmd);
}

// It has a depth buffer of its own, so that ties fall just as they did in the G-buffer.
void Renderer::record_ids() {
  VkCommandBuffer cmd = commands().record();
  begin_pass(cmd, {.colors = {&targets_.id},
                   .color_load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                   .clear_color = {.uint32 = {~0U, ~0U}},
                   .depth = &targets_.id_depth,
                   .clear_depth = far_depth()});
  bind_frame_for_meshes();
  for (const DeviceDraw& draw : frame_.draws) {
    if (!draw.state.in_effects) draw_mesh(Pass::id, draw.id, draw);
  }
  vkCmdEndRendering(cmd);
}

void Renderer::record_lighting() {
  VkCommandBuffer cmd = commands().record();
  Targets& t = targets_;
  t.shadow_character.prepare_for(cmd, Use::sampled);
  t.shadow_scene.prepare_for(cmd, Use::sampled);
  VkDescriptorSet inputs =
      inputs_set({&t.normal, &t.albedo, &t.aux, &t.category, &t.scalar, &t.flags, &t.depth});
  begin_pass(
      cmd,
      {.colors = {&t.color}, .color_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE, .depth = &t.depth});
  draw_screen(Pass::lighting, "lighting_character.frag", inputs, character_stencil);
  draw_screen(Pass::lighting, "lighting_scenery.frag", inputs, scenery_stencil);
  draw_screen(Pass::lighting, "lighting_sky.frag", inputs, sky_stencil);
  vkCmdEndRendering(cmd);
}

void Renderer::record_effects() {
  const auto is_blended = [](const DeviceDraw& draw) { return draw.state.in_effects; };
  if (std::ranges::none_of(frame_.draws, is_blended)) return;

  VkCommandBuffer cmd = commands().record();
  Targets& t = targets_;
  copy_target(cmd, t.flags, t.flags_before_effects);
  t.flags_before_effects.prepare_for(cmd, Use::sampled);
  begin_pass(cmd, {.colors = {&t.color, &t.flags}, .depth = &t.depth});
  bind_frame_for_meshes();
  for (const DeviceDraw& draw : frame_.draws) {
    if (is_blended(draw)) draw_mesh(Pass::effects, draw.surface, draw);
  }
  vkCmdEndRendering(cmd);
}

void Renderer::record_motion() {
  VkCommandBuffer cmd = commands().record();
  begin_pass(cmd, {.colors = {&targets_.normal}, .depth = &targets_.depth});
  draw_screen(Pass::motion_sky, "motion_sky.frag", VK_NULL_HANDLE, sky_stencil);
  bind_frame_for_meshes();
  for (std::size_t i = frame_.draws.size(); i-- > 0;) {
    const DeviceDraw& draw = frame_.draws[i];
    if (!draw.state.in_effects) draw_mesh(Pass::motion, draw.motion, draw);
  }
  vkCmdEndRendering(cmd);
}

void Renderer::record_filter(const std::string& shader, Images inputs, DeviceImage& output) {
  VkCommandBuffer cmd = commands().record();
  VkDescriptorSet set = inputs_set(inputs);
  begin_pass(cmd, {.colors = {&output}, .color_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE});
  draw_screen(output.format() == light_format ? Pass::filter : Pass::final, shader, set);
  vkCmdEndRendering(cmd);
}

DeviceImage& Renderer::color_before(Stage stage) {
  DeviceImage* last = &targets_.color;
  for (const TargetName& target : target_names()) {
    if (target.name.ends_with(".color") && target.stage < stage && runs(target.stage)) {
      last = &(targets_.*target.image);
    }
  }
  return *last;
}

void Renderer::record_added(Stage stage) {
  VkCommandBuffer cmd = commands().record();
  Targets& t = targets_;
  const DeviceStage& own = frame_.added.at(stage);
  DeviceImage& output = t.of_added(context_.device, stage);
  const std::array sets{frame_set_, own.set,
                        inputs_set({&color_before(stage), &t.depth, &t.category,
                                    stage == Stage::object_id ? &t.id : &t.category})};
  const Pass pass = output.format() == value_format ? Pass::added_value : Pass::added_color;
  begin_pass(cmd, {.colors = {&output}, .color_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE});
  vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    context_.pipelines.get(pass, own.shader, own.features));
  vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, context_.pipelines.added_layout(),
                          0, sets.size(), sets.data(), 0, nullptr);
  vkCmdDraw(cmd, 3, 1, 0, 0);
  vkCmdEndRendering(cmd);
}

void Renderer::record(Stage stage) {
  Targets& t = targets_;
  switch (stage) {
    case Stage::shadow: record_shadow(); break;
    case Stage::gbuffer: record_gbuffer(); break;
    case Stage::sensor:
      t.shadow_scene.prepare_for(commands().record(), Use::sampled);
      record_filter("sensor_samples.frag", {&t.albedo, &t.category}, t.sensor_samples);
      record_filter("sensor_state.frag", {&t.sensor_samples}, t.sensor_state);
      break;
    case Stage::lighting: record_lighting(); break;
    case Stage::effects: record_effects(); break;
    case Stage::motion: record_motion(); break;
    case Stage::edge:
      record_filter("edge.frag", {&color_before(stage), &t.category}, t.edge);
      break;
    case Stage::taa:
      record_filter("taa.frag",
                    {&color_before(stage), &t.normal, &t.depth, &t.category, &t.previous_taa},
                    t.taa);
      break;
    case Stage::final: record_filter("final.frag", {&color_before(stage)}, t.final_color); break;
    default: record_added(stage);
  }
}

}  // namespace assay::gpu
