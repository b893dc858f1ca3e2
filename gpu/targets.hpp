// The images that a frame is drawn into.
#pragma once

#include "gpu/resources.hpp"
#include "gpu/stage.hpp"

namespace assay::gpu {

inline constexpr VkFormat normal_format = VK_FORMAT_A2B10G10R10_UNORM_PACK32;
inline constexpr VkFormat srgb_format = VK_FORMAT_R8G8B8A8_SRGB;
inline constexpr VkFormat code_format = VK_FORMAT_R8_UNORM;
inline constexpr VkFormat light_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat value_format = VK_FORMAT_R32_SFLOAT;
inline constexpr VkFormat id_format = VK_FORMAT_R32G32_UINT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT_S8_UINT;
inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

inline constexpr Size cascade_size{2048, 1024};

struct Targets {
  /// Throws if the device lacks a format.
  Targets(Device& device, Size size);

  /// These make the targets that not every run needs, unless they are there.
  void add_ids(Device& device);
  DeviceImage& of_added(Device& device, Stage stage);

  DeviceImage shadow_scene;
  DeviceImage shadow_character;
  /// Later `motion.vectors`.
  DeviceImage normal;
  DeviceImage albedo;
  DeviceImage aux;
  DeviceImage category;
  DeviceImage scalar;
  /// Later `effects.flags`.
  DeviceImage flags;
  DeviceImage flags_before_effects;
  DeviceImage depth;
  DeviceImage sensor_samples;
  DeviceImage sensor_state;
  DeviceImage previous_sensor_state;
  /// `lighting.color`, and later `effects.color`.
  DeviceImage color;
  DeviceImage edge;
  DeviceImage taa;
  DeviceImage previous_taa;
  DeviceImage final_color;
  DeviceImage id;
  DeviceImage id_depth;
  DeviceImage linear_depth;
  DeviceImage object_id;
  DeviceImage clouds;
  DeviceImage rain_sheet;
};

struct TargetName {
  std::string_view name;
  Stage stage;
  Format format;
  DeviceImage Targets::*image;
};

/// In the pipeline's order.
std::span<const TargetName> target_names();

/// Throws if the device cannot draw a picture of this size.
void require_size(const PhysicalDevice& device, Size size);

}  // namespace assay::gpu
