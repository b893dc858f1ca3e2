// The textures and quads of the captures.
#pragma once

#include "core/sampler.hpp"
#include "tests/support/vectors.hpp"

namespace assay::test {

class TextureVectors : public EachDevice {
 protected:
  /// The captures lie in rows of this many pixels.
  static constexpr std::size_t capture_width = 256;

  static std::vector<Image> levels_of(const std::string& name) {
    const Json& texture = capture(name)["texture"];
    const Format format = std::map<std::string, Format>{
        {"R8G8B8A8_UNORM", Format::rgba8},
        {"R8G8B8A8_SRGB", Format::rgba8_srgb},
        {"R16G16B16A16_SFLOAT", Format::rgba16f},
        {"R32_SFLOAT", Format::d32},
        {"D16_UNORM",
         Format::d16}}.at(texture["format"]);
    const auto bytes = input<std::uint8_t>(name, "texels");
    const std::uint8_t* next = bytes.data();
    std::vector<Image> levels;
    for (int level = 0; level < texture["levels"]; ++level) {
      const Size size{std::max(texture["width"].get<int>() >> level, 1),
                      std::max(texture["height"].get<int>() >> level, 1)};
      Image image(format, size);
      for (int y = 0; y < size.height; ++y, next += image.row(0).size()) {
        std::memcpy(image.texel(0, y), next, image.row(0).size());
      }
      levels.push_back(format != Format::d32 ? image
                                             : paint(Format::rgba32f, size, [&](int x, int y) {
                                                 return image.load(x, y);
                                               }));
    }
    return levels;
  }

  static Sampler sampler_of(const std::string& name) {
    const Json& texture = capture(name)["texture"];
    const Wrap wrap = texture["address"] == "REPEAT" ? Wrap::repeat : Wrap::clamp;
    return {
        .mip_filter = texture["mipmap_mode"] == "LINEAR" ? MipFilter::linear : MipFilter::nearest,
        .wrap_u = wrap,
        .wrap_v = wrap};
  }

  static Texture texture_of(const std::string& name) { return {levels_of(name), sampler_of(name)}; }

  /// Calls `visit` with the indices of each quad's four samples.
  static void for_each_quad(std::size_t count,
                            const std::function<void(Quad<std::size_t>)>& visit) {
    for (std::size_t i = 0; i < count; i += 2) {
      if (i / capture_width % 2 == 0) visit({i, i + 1, i + capture_width, i + capture_width + 1});
    }
  }
};

}  // namespace assay::test
