#include "gpu/vertex_textures.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace assay::gpu {
namespace {

/// 0 for floats.
float top_code(const DeviceImage& image, const std::string& file) {
  switch (image.format()) {
    case VK_FORMAT_R8G8B8A8_SRGB: fail("{}: a vertex texture must be linear", file);
    case VK_FORMAT_R8G8B8A8_UNORM: return 255;
    case VK_FORMAT_R16G16B16A16_UNORM: return 65535;
    default: return 0;
  }
}

void require_row(Size size, int elements, int row, const std::string& file) {
  const int span = std::min(elements, size.width);
  const int rows = size.width / span * size.height / ((elements + span - 1) / span);
  if (row >= rows) fail("{}: holds {} rows, and row {} is played", file, rows, row);
}

void add_range(Assets& assets, const Draw& draw, std::size_t clip, const VatTexture& texture,
               Block& block) {
  float top = 0;
  if (!texture.file.empty()) {
    const DeviceImage& image = assets.image(texture.file);
    top = top_code(image, texture.file);
    for (const VatRows& rows :
         {draw.pose.vat_rows.at(clip), draw.previous_pose.vat_rows.at(clip)}) {
      require_row(image.size(), draw.vat_clips.at(clip).elements, std::max(rows.row, rows.next_row),
                  texture.file);
    }
  }
  std::array<float, 4> step{};
  for (std::size_t i = 0; i < step.size() && top != 0; ++i) {
    step.at(i) = (texture.high[i] - texture.low[i]) / top;
  }
  block.vector(texture.low);
  block.vector(step);
  block.scalar(top);
}

}  // namespace

void add_vertex_textures(Assets& assets, const Draw& draw, std::uint64_t elements_needed,
                         Block& block) {
  for (std::size_t clip = 0; clip < draw.vat_clips.size(); ++clip) {
    const VatClip& own = draw.vat_clips.at(clip);
    if (own.elements > 0 && elements_needed > static_cast<std::uint64_t>(own.elements)) {
      fail("its mesh names element {}, and its vat has {}", elements_needed - 1, own.elements);
    }
    for (const VatTexture& texture : own.textures) add_range(assets, draw, clip, texture, block);
  }
  block.align();
  for (const VatClip& clip : draw.vat_clips) block.word(clip.elements);

  const HeightMap& map = draw.height_map;
  const bool absent = map.file.empty();
  const float top = absent ? 0 : top_code(assets.image(map.file), map.file);
  const Size size = absent ? Size{} : assets.image(map.file).size();
  block.vector(std::array{static_cast<float>(size.width) / map.size[0],
                          static_cast<float>(size.height) / map.size[1]});
  block.vector(map.origin);
  block.scalar(top);
  block.scalar(top == 0 ? map.height : map.height / top);
}

std::vector<VkDescriptorImageInfo> vertex_images(Assets& assets, const Draw& draw) {
  std::vector<VkDescriptorImageInfo> images;
  for (const VatClip& clip : draw.vat_clips) {
    for (const VatTexture& texture : clip.textures) {
      images.push_back(assets.texture({texture.file}));
    }
  }
  images.push_back(assets.texture({draw.height_map.file}));
  return images;
}

void set_vertex_features(const Draw& draw, Features& features) {
  features[Feature::vat_kind] = static_cast<std::uint32_t>(draw.vat_kind);
  std::uint32_t bit = 1;
  for (const VatClip& clip : draw.vat_clips) {
    for (const VatTexture& texture : clip.textures) {
      if (!texture.file.empty()) features[Feature::vat_textures] |= bit;
      bit <<= 1;
    }
  }
  features[Feature::ground_mode] = draw.height_map.mode;
}

}  // namespace assay::gpu
