#include "core/texture.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/codes.hpp"
#include "core/mips.hpp"

namespace assay {
namespace {

bool is_float(Format format) {
  return format == Format::rgba16f || format == Format::rgba32f || format == Format::d32;
}

std::vector<Image> levels_for(Image image, const Sampler& sampler) {
  if (sampler.mip_filter != MipFilter::none) return mip_chain(std::move(image));
  std::vector<Image> levels;
  levels.push_back(std::move(image));
  return levels;
}

Rgba<std::uint16_t> to_fixed(const Rgba<float>& texel) {
  return std::bit_cast<Rgba<std::uint16_t>>(pack_rgba16(texel, neutral_profile));
}

template <class Texel, class Load>
void append_bordered(Buffer<Texel>& texels, Size size, const Sampler& sampler, Load load) {
  for (int y = -1; y <= size.height; ++y) {
    const int row = wrap_index(y, size.height, sampler.wrap_v);
    texels.push_back(load(wrap_index(-1, size.width, sampler.wrap_u), row));
    for (int x = 0; x < size.width; ++x) texels.push_back(load(x, row));
    texels.push_back(load(wrap_index(size.width, size.width, sampler.wrap_u), row));
  }
}

}  // namespace

int wrap_index(int index, int size, Wrap wrap) {
  if (index >= 0 && index < size) return index;
  if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
  const int period = wrap == Wrap::mirror ? 2 * size : size;
  const int phase = (index % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

Texture::Texture(Image image, const Sampler& sampler)
    : Texture(levels_for(std::move(image), sampler), sampler) {}

Texture::Texture(std::span<const Image> levels, const Sampler& sampler)
    : sampler_(sampler), format_(levels.front().format()) {
  std::size_t texels = 0;
  for (const Image& image : levels) {
    texels += static_cast<std::size_t>(image.size().width + 2) * (image.size().height + 2);
  }
  is_float(format_) ? floats_.reserve(texels) : fixed_.reserve(texels);
  for (const Image& image : levels) add_level(image);
}

void Texture::add_level(const Image& image) {
  const auto [width, height] = image.size();
  levels_.push_back({static_cast<Int>(fixed_.size() + floats_.size()), width + 2, to_float(width),
                     to_float(height)});
  if (is_float(format_)) {
    return append_bordered(floats_, image.size(), sampler_, std::bind_front(&Image::load, &image));
  }
  if (format_ != Format::rgba8 && format_ != Format::rgba8_srgb) {
    return append_bordered(fixed_, image.size(), sampler_,
                           [&](int x, int y) { return to_fixed(image.load(x, y)); });
  }
  std::array<Rgba<std::uint16_t>, 256> table;
  std::ranges::transform(values_by_code(format_), table.begin(), to_fixed);
  append_bordered(fixed_, image.size(), sampler_,
                  [&](int x, int y) { return look_up_codes(table, image.texel(x, y)); });
}

Rgba<float> Texture::fetch(int level, int x, int y) const {
  const Level& at = levels_[level];
  const int index = at.origin + (wrap_index(y, to_int(at.height), sampler_.wrap_v) + 1) * at.pitch +
                    wrap_index(x, to_int(at.width), sampler_.wrap_u) + 1;
  if (fixed_.empty()) return floats_[index];
  const auto [rg, ba] = std::bit_cast<std::array<Int, 2>>(fixed_[index]);
  return unpack_rgba16(rg, ba);
}

std::vector<Image> Texture::images() const {
  std::vector<Image> images;
  for (const Level& level : levels_) {
    const auto index = static_cast<int>(images.size());
    Image& image = images.emplace_back(format_, Size{to_int(level.width), to_int(level.height)});
    for (int y = 0; y < image.size().height; ++y) {
      for (int x = 0; x < image.size().width; ++x) image.store(x, y, fetch(index, x, y));
    }
  }
  return images;
}

}  // namespace assay
