#include "gpu/parameters.hpp"

#include <algorithm>

namespace assay::gpu {
namespace {

constexpr std::uint32_t placement_second_set = 1;
constexpr std::uint32_t placement_transformed = 2;

VkFilter read_filter(const Value& name) {
  return name.choice({"nearest", "linear"}) == 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
}

VkSamplerAddressMode read_wrap(const Value& name) {
  constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                             VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  return modes.at(name.choice({"repeat", "clamp", "mirror"}));
}

}  // namespace

void Parameters::texture(const Bundle& bundle, std::size_t index, const Value& keys) {
  if (keys.is_null()) return;
  TextureSlot& slot = textures.at(index);
  slot.file = bundle.file(keys["file"]);
  const int mip_filter = keys["mip_filter"].choice({"none", "nearest", "linear"});
  slot.sampling = {.filter = read_filter(keys["filter"]),
                   .min_filter = read_filter(keys["min_filter"]),
                   .mip_filter = mip_filter == 2 ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                 : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                   .mips = mip_filter != 0,
                   .mip_bias = keys["mip_bias"].number(),
                   .wrap_u = read_wrap(keys["wrap"]),
                   .wrap_v = read_wrap(keys["wrap_v"])};

  std::uint32_t placement = keys["uv_set"].integer(0, 1) == 1 ? placement_second_set : 0;
  if (!keys["transform"].is_null()) {
    placement |= placement_transformed;
    const std::vector<Value> rows = keys["transform"].items(2, 2);
    std::ranges::copy(rows[0].numbers(3), slot.transform[0].begin());
    std::ranges::copy(rows[1].numbers(3), slot.transform[1].begin());
  }
  set_feature(features, Feature::has_texture + index, true);
  features.at(Feature::placement + index) = placement;
}

// Vulkan would add a sampler's bias even to an explicit level.
void Parameters::table(const Bundle& bundle, std::size_t index, const Value& keys) {
  texture(bundle, index, keys);
  textures.at(index).sampling.mip_bias = 0;
}

void Parameters::add_transforms() {
  for (const TextureSlot& slot : textures) {
    for (const auto& row : slot.transform) shared.vector(row);
  }
}

}  // namespace assay::gpu
