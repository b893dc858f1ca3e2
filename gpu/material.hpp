// A bundle's material, turned into what its shader takes.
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

struct Material {
  /// Also the name of its shader.
  std::string type;
  /// The block of material.glsl, and that of the type's shader.
  Block shared;
  Block own;
  std::array<TextureSlot, texture_slots> textures;
  Features features{};
};

Material read_material(const Bundle& bundle, const Value& keys);

}  // namespace assay::gpu
