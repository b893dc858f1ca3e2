// What the shader of a material, or of an added stage, takes.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <compare>
#include <string>

#include "gpu/block.hpp"
#include "gpu/bundle.hpp"
#include "gpu/features.hpp"

namespace assay::gpu {

struct Sampling {
  VkFilter filter = VK_FILTER_NEAREST;
  VkFilter min_filter = VK_FILTER_NEAREST;
  VkSamplerMipmapMode mip_filter = VK_SAMPLER_MIPMAP_MODE_NEAREST;
  bool mips = false;
  float mip_bias = 0;
  VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  /// Less or equal, for shadow maps.
  bool compare = false;

  bool operator==(const Sampling&) const = default;
};

struct TextureSlot {
  /// Empty if the slot is.
  std::string file;
  Sampling sampling;
  /// Two rows of three.
  std::array<std::array<float, 3>, 2> transform{};
};

struct Parameters {
  /// The name of its shader.
  std::string type;
  /// The block of material.glsl, and that of its own shader.
  Block shared;
  Block own;
  std::array<TextureSlot, texture_slots> textures;
  Features features{};

  /// These fill a slot, unless `keys` is null. A table is read at level 0.
  void texture(const Bundle& bundle, std::size_t index, const Value& keys);
  void table(const Bundle& bundle, std::size_t index, const Value& keys);
  /// Begins `shared`, once all slots are filled.
  void add_transforms();
};

}  // namespace assay::gpu
