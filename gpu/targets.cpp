#include "gpu/targets.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/frame.hpp"

namespace assay::gpu {
namespace {

constexpr auto named_targets = std::to_array<TargetName>({
    {"shadow.scene", Stage::shadow, Format::d16, &Targets::shadow_scene},
    {"shadow.character", Stage::shadow, Format::d16, &Targets::shadow_character},
    {"gbuffer.normal", Stage::gbuffer, Format::rgb10a2, &Targets::normal},
    {"gbuffer.albedo", Stage::gbuffer, Format::rgba8_srgb, &Targets::albedo},
    {"gbuffer.aux", Stage::gbuffer, Format::rgba8_srgb, &Targets::aux},
    {"gbuffer.category", Stage::gbuffer, Format::r8, &Targets::category},
    {"gbuffer.scalar", Stage::gbuffer, Format::r8, &Targets::scalar},
    {"gbuffer.flags", Stage::gbuffer, Format::r8, &Targets::flags},
    {"gbuffer.depth", Stage::gbuffer, Format::d32, &Targets::depth},
    {"gbuffer.stencil", Stage::gbuffer, Format::s8, &Targets::depth},
    {"gbuffer.id", Stage::gbuffer, Format::rg32ui, &Targets::id},
    {"sensor.samples", Stage::sensor, Format::rgba16f, &Targets::sensor_samples},
    {"sensor.state", Stage::sensor, Format::rgba16f, &Targets::sensor_state},
    {"lighting.color", Stage::lighting, Format::rgba16f, &Targets::color},
    {"effects.color", Stage::effects, Format::rgba16f, &Targets::color},
    {"effects.flags", Stage::effects, Format::r8, &Targets::flags},
    {"motion.vectors", Stage::motion, Format::rgb10a2, &Targets::normal},
    {"linear_depth.value", Stage::linear_depth, Format::r32f, &Targets::linear_depth},
    {"object_id.value", Stage::object_id, Format::r32f, &Targets::object_id},
    {"clouds.color", Stage::clouds, Format::rgba16f, &Targets::clouds},
    {"edge.color", Stage::edge, Format::rgba16f, &Targets::edge},
    {"taa.color", Stage::taa, Format::rgba16f, &Targets::taa},
    {"rain_sheet.color", Stage::rain_sheet, Format::rgba16f, &Targets::rain_sheet},
    {"final.color", Stage::final, Format::rgba8_srgb, &Targets::final_color},
});

DeviceImage make_target(Device& device, VkFormat format, Size extent) {
  const bool is_depth = format == depth_format || format == shadow_format;
  VkFormatFeatureFlags features = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  if (is_depth) {
    features |= VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  } else {
    features |= VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
    usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  }
  if (format == light_format || format == code_format) {
    features |= VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
  }
  require_format(device.physical(), format, features);
  return {device, format, extent, usage};
}

}  // namespace

std::span<const TargetName> target_names() { return named_targets; }

void require_size(const PhysicalDevice& device, Size size) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  const std::int64_t width = std::min(limits.maxImageDimension2D, limits.maxFramebufferWidth);
  const std::int64_t height = std::min(limits.maxImageDimension2D, limits.maxFramebufferHeight);
  if (size.width > width || size.height > height) {
    fail("the size is {}x{}, and {} draws at most {}x{}", size.width, size.height, device.name(),
         width, height);
  }
}

Targets::Targets(Device& device, Size size) {
  const auto target = [&](VkFormat format, Size extent) {
    return make_target(device, format, extent);
  };

  shadow_scene = target(shadow_format, {2 * cascade_size.width, 2 * cascade_size.height});
  shadow_character = target(shadow_format, {2048, 2048});
  normal = target(normal_format, size);
  depth = target(depth_format, size);
  for (DeviceImage* image : {&albedo, &aux, &final_color}) *image = target(srgb_format, size);
  for (DeviceImage* image : {&category, &scalar, &flags, &flags_before_effects}) {
    *image = target(code_format, size);
  }
  for (DeviceImage* image : {&color, &edge, &taa, &previous_taa}) {
    *image = target(light_format, size);
  }
  sensor_samples = target(light_format, {sensor_columns, sensor_rows});
  sensor_state = target(light_format, {sensor_columns, 1});
  previous_sensor_state = target(light_format, {sensor_columns, 1});
}

void Targets::add_ids(Device& device) {
  if (id.size() == color.size()) return;
  id = make_target(device, id_format, color.size());
  id_depth = make_target(device, depth_format, color.size());
}

DeviceImage& Targets::of_added(Device& device, Stage stage) {
  const TargetName& own = *std::ranges::find(named_targets, stage, &TargetName::stage);
  DeviceImage& image = this->*own.image;
  if (image.size() != color.size()) {
    image =
        make_target(device, own.format == Format::r32f ? value_format : light_format, color.size());
  }
  return image;
}

}  // namespace assay::gpu
