#include "assets/loader.hpp"

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/srgb.hpp"

namespace assay {
namespace {

/// No 16-bit format decodes on reading, so the texels are decoded here.
void linearize(Image& image) {
  if (image.format() == Format::rgba8) image.reinterpret(Format::rgba8_srgb);
  if (image.format() != Format::rgba16) return;
  std::vector<float> table(65536);
  for (std::size_t code = 0; code < table.size(); ++code) {
    table[code] = static_cast<float>(srgb_to_linear(static_cast<double>(code) / 65535));
  }
  const auto decode = [&](float x) { return table[to_int(round_even(x * 65535))]; };
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const Rgba<float> texel = image.load(x, y);
      image.store(x, y, with_alpha(each(texel.rgb(), decode), texel.a));
    }
  }
}

}  // namespace

std::string Loader::read(const std::filesystem::path& path) {
  if (given_.contains(path)) return given_.at(path);
  std::string bytes = read_file(path);
  files_[std::filesystem::weakly_canonical(path)] = hash_bytes(bytes);
  return bytes;
}

void Loader::warn(const std::filesystem::path& file, std::string_view problem) {
  const std::string message = fmt::format("{}: {}", file.string(), problem);
  if (warned_.insert(message).second) warn_(message);
}

std::shared_ptr<const Texture> Loader::texture(const std::filesystem::path& name,
                                               const std::function<std::string()>& bytes, bool srgb,
                                               const Sampler& sampler) {
  for (auto [known, end] = textures_.equal_range(name); known != end; ++known) {
    const Entry& entry = known->second;
    if (entry.srgb == srgb && entry.texture->sampler() == sampler) return entry.texture;
  }
  const std::string file = bytes();
  Image image = within(name, [&] {
    return decode_texture(file, [&](const std::string& problem) { warn(name, problem); });
  });
  if (srgb) linearize(image);
  auto texture = std::make_shared<const Texture>(std::move(image), sampler);
  textures_.insert({name, {srgb, texture}});
  return texture;
}

std::shared_ptr<const Texture> Loader::texture(const std::filesystem::path& path, bool srgb,
                                               const Sampler& sampler) {
  return texture(
      path, [&] { return read(path); }, srgb, sampler);
}

}  // namespace assay
