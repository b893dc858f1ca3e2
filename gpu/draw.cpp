#include "gpu/draw.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/vertex_textures.hpp"

namespace assay::gpu {
namespace {

/// At least the size of a material's largest block, parts of which some types leave unwritten.
constexpr std::size_t material_block_bytes = 1024;

/// Gathers a frame's blocks, so that they take one upload.
class BlockArena {
 public:
  explicit BlockArena(const VkPhysicalDeviceLimits& limits)
      : alignment_(std::max(limits.minUniformBufferOffsetAlignment,
                            limits.minStorageBufferOffsetAlignment)) {}

  /// Its place, with no buffer yet.
  VkDescriptorBufferInfo add(const Block& block, std::size_t least_bytes = 16) {
    const VkDeviceSize offset = round_up(bytes_.size(), alignment_);
    const VkDeviceSize range = round_up(std::max(block.bytes().size(), least_bytes), 16);
    bytes_.resize(offset);
    bytes_.append(block.bytes());
    bytes_.resize(offset + range);
    return {VK_NULL_HANDLE, offset, range};
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  VkDeviceSize alignment_;
  std::string bytes_;
};

using BlockPair = std::array<VkDescriptorBufferInfo, 2>;

bool is_morphed(const Pose& pose) {
  return std::ranges::any_of(pose.morph_weights, [](float weight) { return weight != 0; });
}

/// Writes a `Pose` of draw.glsl, and a `Morph` of deform.glsl for each weight that is not 0.
void add_pose(Block& block, Block& morphs, const Pose& pose, const Mesh& mesh,
              std::uint32_t vertex_count) {
  constexpr std::size_t morph_bytes = 12;
  const std::size_t first_morph = morphs.bytes().size() / morph_bytes;
  std::uint32_t streams = 0;
  const auto next_stream = [&](const std::string& file) {
    return file.empty() ? ~0U : streams++ * vertex_count * 3;
  };
  for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
    const std::uint32_t positions = next_stream(mesh.morph_targets[i].positions);
    const std::uint32_t normals = next_stream(mesh.morph_targets[i].normals);
    if (pose.morph_weights[i] == 0) continue;
    morphs.scalar(pose.morph_weights[i]);
    morphs.word(positions);
    morphs.word(normals);
  }

  block.vector(pose.model);
  block.vector(pose.normal);
  block.scalar(pose.hull_width);
  block.word(first_morph);
  block.word(morphs.bytes().size() / morph_bytes - first_morph);
  block.boolean(!mesh.uvs.empty());
  block.boolean(!mesh.colors.empty());
  block.scalar(pose.vat_blend);
  for (const VatRows& rows : pose.vat_rows) {
    block.align();
    block.word(rows.row);
    block.word(rows.next_row);
    block.scalar(rows.share);
  }
}

BlockPair add_draw_blocks(BlockArena& arena, Assets& assets, const Frame& frame, const Draw& draw,
                          std::span<const DeviceMesh> meshes) {
  const std::uint32_t vertex_count = meshes[draw.mesh].vertex_count;
  Block block;
  Block morphs;
  add_pose(block, morphs, draw.pose, frame.meshes[draw.mesh], vertex_count);
  add_pose(block, morphs, draw.previous_pose, frame.meshes[draw.previous_mesh], vertex_count);
  for (const std::vector<float>& axis : draw.head) block.vector(axis);
  block.word(vertex_count);
  const DrawState& state = draw.state;
  for (const int code : {state.category, state.flags, state.color_column, state.shadow_column}) {
    block.word(code);
  }
  block.word(draw.object);
  block.word(draw.first_triangle);
  const std::uint64_t elements =
      std::max(meshes[draw.mesh].elements_needed, meshes[draw.previous_mesh].elements_needed);
  within(draw.place, [&] { add_vertex_textures(assets, draw, elements, block); });
  return {arena.add(block), arena.add(morphs)};
}

void empty_slot(Features& features, std::size_t slot) {
  features.at(Feature::has_texture + slot) = 0;
  features.at(Feature::placement + slot) = 0;
}

Features surface_features(const Frame& frame, const Draw& draw) {
  const Mesh& mesh = frame.meshes[draw.mesh];
  Features features = frame.materials[draw.material].features;
  if (mesh.colors.empty()) features[Feature::vertex_tint] = 0;
  if (!draw.hull) empty_slot(features, width_slot);
  set_feature(features, Feature::hull, draw.hull);
  set_feature(features, Feature::morphed, is_morphed(draw.pose) || is_morphed(draw.previous_pose));
  set_feature(features, Feature::skinned, !draw.pose.joints.empty());
  set_feature(features, Feature::previous_skinned, !draw.previous_pose.joints.empty());
  features[Feature::influence_sets] = mesh.influences.size();
  set_vertex_features(draw, features);
  return features;
}

/// Without what only shading needs, so that materials share the pipelines of other passes.
Features without_shading(Features features) {
  for (std::size_t slot = emission_slot; slot < texture_slots; ++slot) empty_slot(features, slot);
  features[Feature::has_rim] = 0;
  features[Feature::has_secondary] = 0;
  features[Feature::mask_layers] = 0;
  features[Feature::variant] = 0;
  if (features[Feature::hull] == 0) features[Feature::vertex_control] = 0;
  return features;
}

Features coverage_features(const Features& surface) {
  Features features = without_shading(surface);
  if (features[Feature::alpha_tested] == 0) {
    empty_slot(features, color_slot);
    features[Feature::vertex_tint] = 0;
  }
  return features;
}

void choose_pipelines(Pipelines& pipelines, const Frame& frame, const Draw& draw, bool with_ids,
                      DeviceDraw& result) {
  const Features features = surface_features(frame, draw);
  const Features shading = draw.hull ? without_shading(features) : features;
  Features coverage = coverage_features(features);
  const std::string type = draw.hull ? "hull" : frame.materials[draw.material].type;
  if (draw.state.in_effects) {
    result.surface =
        pipelines.get(Pass::effects, type + ".effects.frag", shading, draw.state.blend);
  } else {
    result.surface = pipelines.get(Pass::gbuffer, type + ".frag", shading);
    result.motion = pipelines.get(Pass::motion, "motion.frag", coverage);
    if (with_ids) result.id = pipelines.get(Pass::id, "id.frag", coverage);
  }
  if (draw.state.scene_shadow || draw.state.character_shadow) {
    coverage[Feature::dithered] = 0;
    const bool tested = coverage[Feature::alpha_tested] != 0;
    result.shadow = pipelines.get(Pass::shadow, tested ? "shadow.frag" : "", coverage);
  }
}

VkDescriptorSet material_set(Context& context, const Parameters& material,
                             const BlockPair& blocks) {
  std::vector<VkDescriptorImageInfo> textures;
  textures.reserve(material.textures.size());
  for (const TextureSlot& slot : material.textures) {
    textures.push_back(context.assets.texture(slot));
  }
  return context.descriptors.make(SetKind::material, blocks, textures);
}

VkDescriptorSet draw_set(Context& context, const Draw& draw, const DeviceDraw& result,
                         const BlockPair& blocks) {
  std::vector buffers(blocks.begin(), blocks.end());
  const auto add = [&](const DeviceMesh& mesh, const Pose& pose) {
    buffers.push_back(mesh.morph_offsets->whole());
    buffers.push_back(mesh.influences->whole());
    buffers.push_back(context.assets.joints(pose.joints, mesh.joints_needed).whole());
  };
  add(result.mesh, draw.pose);
  add(result.previous_mesh, draw.previous_pose);
  return context.descriptors.make(SetKind::draw, buffers, vertex_images(context.assets, draw));
}

VkDescriptorSet streams_set(Context& context, const DeviceMesh& mesh) {
  std::vector<VkDescriptorBufferInfo> buffers;
  buffers.reserve(mesh.streams.size());
  for (const Buffer* stream : mesh.streams) buffers.push_back(stream->whole());
  return context.descriptors.make(SetKind::streams, buffers, {});
}

}  // namespace

DeviceFrame prepare_draws(Context& context, const Frame& frame, bool with_ids) {
  std::vector<DeviceMesh> meshes;
  meshes.reserve(frame.meshes.size());
  for (const Mesh& mesh : frame.meshes) meshes.push_back(context.assets.mesh(mesh));

  BlockArena arena(context.device.limits());
  DeviceFrame prepared{.frame_block = arena.add(frame.block),
                       .constant_bias = frame.constant_bias,
                       .slope_bias = frame.slope_bias};
  const auto add_blocks = [&](const Parameters& own) {
    return BlockPair{arena.add(own.shared, material_block_bytes), arena.add(own.own)};
  };
  std::vector<BlockPair> material_blocks(frame.materials.size());
  std::ranges::transform(frame.materials, material_blocks.begin(), add_blocks);
  std::map<Stage, BlockPair> stage_blocks;
  for (const auto& [stage, own] : frame.added) stage_blocks[stage] = add_blocks(own);
  std::vector<BlockPair> draw_blocks;
  draw_blocks.reserve(frame.draws.size());
  for (const Draw& draw : frame.draws) {
    draw_blocks.push_back(add_draw_blocks(arena, context.assets, frame, draw, meshes));
  }
  prepared.blocks = context.commands.upload(arena.bytes());
  prepared.frame_block.buffer = prepared.blocks.get();
  const auto uploaded = [&](BlockPair blocks) {
    for (VkDescriptorBufferInfo& block : blocks) block.buffer = prepared.blocks.get();
    return blocks;
  };

  for (const auto& [stage, own] : frame.added) {
    prepared.added[stage] = {own.type + ".frag", own.features,
                             material_set(context, own, uploaded(stage_blocks[stage]))};
  }
  std::vector<VkDescriptorSet> material_sets;
  material_sets.reserve(frame.materials.size());
  for (std::size_t i = 0; i < frame.materials.size(); ++i) {
    material_sets.push_back(
        material_set(context, frame.materials[i], uploaded(material_blocks[i])));
  }
  for (std::size_t i = 0; i < frame.draws.size(); ++i) {
    const Draw& draw = frame.draws[i];
    DeviceDraw result{draw.state, meshes[draw.mesh], meshes[draw.previous_mesh]};
    within(draw.place, [&] {
      if (result.previous_mesh.vertex_count != result.mesh.vertex_count) {
        fail("previous_mesh has {} vertices, and mesh has {}", result.previous_mesh.vertex_count,
             result.mesh.vertex_count);
      }
      result.sets = {material_sets[draw.material],
                     draw_set(context, draw, result, uploaded(draw_blocks[i])),
                     with_ids ? streams_set(context, result.mesh) : VK_NULL_HANDLE};
    });
    if (result.mesh.index_count == 0) continue;
    choose_pipelines(context.pipelines, frame, draw, with_ids, result);
    prepared.draws.push_back(result);
  }
  return prepared;
}

}  // namespace assay::gpu
