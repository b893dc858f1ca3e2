#include "animation/face_maps.hpp"

#include <algorithm>

#include "animation/tracks.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

/// Changes a texel by another texture's value there.
struct Coat {
  const Texture* texture;
  /// Null if the coat is even.
  const Rig::Mask* mask;
  float strength;
  Rgba<float> (*apply)(const Rgba<float>& texel, const Rgba<float>& value, float amount);
};

/// Bilinear, at the centre of a texel of an image of `size`.
Rgba<float> stretched(const Texture& texture, Size size, int x, int y) {
  const Size own = size_of(texture);
  if (own == size) return texture.fetch(0, x, y);
  const float u = (to_float(x) + 0.5F) * to_float(own.width) / to_float(size.width) - 0.5F;
  const float v = (to_float(y) + 0.5F) * to_float(own.height) / to_float(size.height) - 0.5F;
  const auto row = [&](int down) {
    const auto texel = [&](int right) {
      return texture.fetch(0, to_int(floor(u)) + right, to_int(floor(v)) + down);
    };
    return texel(0) + (texel(1) - texel(0)) * (u - floor(u));
  };
  const Rgba<float> top = row(0);
  return top + (row(1) - top) * (v - floor(v));
}

Rgba<float> coated(const Rgba<float>& texel, const Coat& coat, Size size, int x, int y) {
  float amount = coat.strength;
  if (coat.mask != nullptr) {
    amount *= channel_of(stretched(*coat.mask->texture, size, x, y), coat.mask->channel);
  }
  return amount == 0 ? texel : coat.apply(texel, stretched(*coat.texture, size, x, y), amount);
}

/// The result is as large as the largest texture. `blank` stands in for an empty slot.
void repaint(TextureSlot& slot, const TextureUse& use, const Rgba<float>& blank,
             std::span<const Coat> coats) {
  if (coats.empty()) return;
  Size size = slot ? size_of(*slot.texture) : Size{};
  for (const Coat& coat : coats) {
    for (const Texture* const texture :
         {coat.texture, coat.mask != nullptr ? coat.mask->texture.get() : coat.texture}) {
      size = {std::max(size.width, size_of(*texture).width),
              std::max(size.height, size_of(*texture).height)};
    }
  }
  Image image(use.srgb ? Format::rgba8_srgb : Format::rgba8, checked_size(size.width, size.height));
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Rgba<float> texel = slot ? stretched(*slot.texture, size, x, y) : blank;
      for (const Coat& coat : coats) texel = coated(texel, coat, size, x, y);
      image.store(x, y, texel);
    }
  }
  slot.texture = std::make_shared<const Texture>(
      std::move(image), slot ? slot.texture->sampler() : default_sampler(use));
}

Rgba<float> cover(const Rgba<float>& texel, const Rgba<float>& value, float amount) {
  return with_alpha(texel.rgb() + (value.rgb() - texel.rgb()) * amount, texel.a);
}

Rgba<float> darken(const Rgba<float>& texel, const Rgba<float>& value, float amount) {
  return with_alpha(texel.rgb() * lerp(1.0F, value.r, amount), texel.a);
}

Rgba<float> tilt(const Rgba<float>& texel, const Rgba<float>& value, float amount) {
  return texel + Rgba<float>{value.r - 0.5F, value.g - 0.5F, 0, 0} * amount;
}

}  // namespace

void paint_albedo(std::span<const CaptureShare> shares, std::string_view name, Material& material) {
  const auto paints = [&](const CaptureShare& share) {
    return share.frame.albedo.size() != Size{} &&
           (share.keys->albedo_material.empty() || share.keys->albedo_material == name);
  };
  // The material's own colour has the weight that the clips leave.
  float laid = 1;
  for (const CaptureShare& share : shares) laid -= paints(share) ? share.weight : 0;
  laid = max(laid, 0.0F);
  std::vector<std::unique_ptr<Texture>> frames;
  std::vector<Coat> coats;
  for (const CaptureShare& share : shares) {
    if (!paints(share)) continue;
    frames.push_back(std::make_unique<Texture>(share.frame.albedo, default_sampler(color_table)));
    laid += share.weight;
    coats.push_back({frames.back().get(), nullptr, share.weight / laid, cover});
  }
  repaint(part_of<Common>(material)->color_texture, color_map, {1, 1, 1, 1}, coats);
}

void paint_wrinkles(const Rig& rig, std::span<const double> values, std::size_t index,
                    Material& material) {
  std::vector<Coat> colors;
  std::vector<Coat> normals;
  for (const Rig::Mask& mask : rig.masks) {
    if (mask.material != index) continue;
    const auto add = [&](const std::optional<Rig::Layer>& layer, auto apply,
                         std::vector<Coat>& coats) {
      const auto strength =
          static_cast<float>(layer ? std::clamp(layer->strength(values), 0.0, 1.0) : 0);
      if (strength > 0) coats.push_back({layer->texture.get(), &mask, strength, apply});
    };
    add(mask.albedo, cover, colors);
    add(mask.cavity, darken, colors);
    add(mask.normal, tilt, normals);
    if (mask.normal && find_map(material, "/normal_texture") == nullptr) {
      fail("its rig has normal wrinkles, and a material of the type \"{}\" has no normal map",
           name_of(type_of(material)));
    }
  }
  repaint(part_of<Common>(material)->color_texture, color_map, {1, 1, 1, 1}, colors);
  if (normals.empty()) return;
  repaint(*find_map(material, "/normal_texture"), data_map, {0.5F, 0.5F, 1, 1}, normals);
}

}  // namespace assay
