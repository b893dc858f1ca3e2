#include "gpu/targets.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/frame.hpp"

namespace assay::gpu {

void require_size(const PhysicalDevice& device, Size size) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  const std::int64_t width = std::min(limits.maxImageDimension2D, limits.maxFramebufferWidth);
  const std::int64_t height = std::min(limits.maxImageDimension2D, limits.maxFramebufferHeight);
  if (size.width > width || size.height > height) {
    fail("the size is {}x{}, and {} draws at most {}x{}", size.width, size.height, device.name(),
         width, height);
  }
}

Targets::Targets(Device& device, Size size, bool with_ids) {
  const auto target = [&](VkFormat format, Size extent) {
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
    return DeviceImage(device, format, extent, usage);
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
  if (with_ids) {
    id = target(id_format, size);
    id_depth = target(depth_format, size);
  }
}

}  // namespace assay::gpu
