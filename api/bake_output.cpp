#include "api/bake_output.hpp"

#include "core/files.hpp"
#include "core/image_file.hpp"

namespace assay {

void require_no_input(const std::filesystem::path& output,
                      std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, output, absent)) {
      fail("{}: is an input too", output.string());
    }
  }
}

void require_picture_file(const std::filesystem::path& output,
                          std::span<const std::filesystem::path> inputs) {
  if (extension_of(output) != ".png" && extension_of(output) != ".exr") {
    fail("{}: is written as a .png or an .exr", output.string());
  }
  require_no_input(output, inputs);
}

std::array<int, 2> write_picture(const std::filesystem::path& output, const Image& floats,
                                 Format format, float (*prepare)(float)) {
  const Size size = floats.size();
  Image codes(format, size);
  const bool png = extension_of(output) == ".png";
  for (int y = 0; y < size.height && png; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba<float> texel = floats.load(x, y);
      codes.store(x, y,
                  prepare == nullptr ? texel : with_alpha(each(texel.rgb(), prepare), texel.a));
    }
  }
  replace_file(output, encode_image(png ? codes : floats));
  return {size.width, size.height};
}

}  // namespace assay
