#include "gpu/renderer.hpp"

#include "core/error.hpp"

namespace assay::gpu {
namespace {

Image read_history(const std::string& file, Size size) {
  std::vector<Image> levels = read_dds(file);
  if (levels.front().format() != Format::rgba16f || levels.front().size() != size) {
    fail("{}: must be R16G16B16A16_FLOAT and {}x{}", file, size.width, size.height);
  }
  return std::move(levels.front());
}

Image initial_sensor_state(const std::vector<float>& color) {
  Image state(Format::rgba16f, {sensor_columns, 1});
  for (int column = 0; column < sensor_columns; ++column) {
    state.store(column, 0,
                column < sensor_color_columns ? Rgba<float>{color[0], color[1], color[2], 0}
                                              : Rgba<float>{0, 0.5F, 0, 0});
  }
  return state;
}

}  // namespace

Renderer::Renderer(Device& device, const Shaders& shaders, const Bundle& bundle, bool with_ids)
    : bundle_(bundle),
      with_ids_(with_ids),
      context_(device, shaders),
      targets_(device, bundle.size),
      next_number_(bundle.frames.first) {}

std::vector<Stage> Renderer::stages() const {
  std::vector<Stage> running;
  for (std::size_t i = 0; i < names_of(Stage{}).size(); ++i) {
    if (runs(static_cast<Stage>(i))) running.push_back(static_cast<Stage>(i));
  }
  return running;
}

void Renderer::load_history(const Frame& frame) {
  const Image state = frame.cut || bundle_.sensor_state.empty()
                          ? initial_sensor_state(frame.initial_sensor_color)
                          : read_history(bundle_.sensor_state, {sensor_columns, 1});
  commands().upload({&state, 1}, targets_.previous_sensor_state);
  if (!frame.cut && !bundle_.taa_color.empty()) {
    const Image color = read_history(bundle_.taa_color, bundle_.size);
    commands().upload({&color, 1}, targets_.previous_taa);
  }
}

void Renderer::next_frame() {
  const Frame frame = read_frame(bundle_, next_number_);
  if (next_number_ == bundle_.frames.first || frame.cut) {
    load_history(frame);
  } else {
    std::swap(targets_.sensor_state, targets_.previous_sensor_state);
    std::swap(targets_.taa, targets_.previous_taa);
  }
  ++next_number_;

  context_.descriptors.reset();
  const bool with_ids = with_ids_ || frame.added.contains(Stage::object_id);
  if (with_ids) targets_.add_ids(context_.device);
  frame_ = prepare_draws(context_, frame, with_ids);
  targets_.previous_sensor_state.prepare_for(commands().record(), Use::sampled);
  commands().submit();
  context_.assets.drop_unused();

  VkSampler fetch = context_.assets.sampler({});
  VkSampler compare = context_.assets.sampler(
      {.filter = VK_FILTER_LINEAR, .min_filter = VK_FILTER_LINEAR, .compare = true});
  const VkImageLayout layout = layout_for(Use::sampled);
  const std::array<VkDescriptorImageInfo, 4> images{
      {{fetch, targets_.previous_sensor_state.view(), layout},
       {compare, targets_.shadow_scene.view(), layout},
       {compare, targets_.shadow_character.view(), layout},
       {fetch, targets_.flags_before_effects.view(), layout}}};
  frame_set_ = context_.descriptors.make(SetKind::frame, {&frame_.frame_block, 1}, images);
}

}  // namespace assay::gpu
