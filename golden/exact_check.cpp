#include "golden/exact_check.hpp"

#include <cstring>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/texel_codes.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

Image read_image(const fs::path& path, Format format) {
  const std::string bytes = read_file(path);
  return within(path, [&] { return decode_image(bytes, format); });
}

}  // namespace

Image read_golden(const fs::path& set, int frame, const std::string& target,
                  const StoredTarget& stored) {
  const fs::path path = set / target_file(frame, target, stored.format);
  Image image = read_image(path, stored.format);
  if (image.size() != stored.size || hash_texels(image) != stored.hash) {
    fail("{}: the golden set is damaged: this file's texels do not match its manifest",
         path.string());
  }
  return image;
}

std::optional<Mismatch> compare_exactly(const Image& golden, const fs::path& candidate, int frame,
                                        std::string_view target) {
  const fs::path path = candidate / target_file(frame, target, golden.format());
  Mismatch mismatch{frame, std::string(target), std::nullopt, 0, path.string() + " is missing"};
  if (!fs::exists(path)) return mismatch;
  const Image found = read_image(path, golden.format());
  const Size size = golden.size();
  if (found.size() != size) {
    mismatch.description = fmt::format("{} is {}x{}, not {}x{}", path.string(), found.size().width,
                                       found.size().height, size.width, size.height);
    return mismatch;
  }

  const std::size_t bytes = texel_bytes(golden.format());
  for (int y = 0; y < size.height; ++y) {
    if (std::memcmp(golden.texel(0, y), found.texel(0, y), bytes * size.width) == 0) continue;
    for (int x = 0; x < size.width; ++x) {
      if (std::memcmp(golden.texel(x, y), found.texel(x, y), bytes) == 0) continue;
      if (mismatch.differing_pixels++ == 0) mismatch.pixel = {x, y};
    }
  }
  if (!mismatch.pixel) return std::nullopt;
  const auto [x, y] = *mismatch.pixel;
  mismatch.description = fmt::format(
      "{} of {} pixels differ, first at ({}, {}): expected {}, found {}", mismatch.differing_pixels,
      size.width * size.height, x, y, describe_texel(golden, x, y), describe_texel(found, x, y));
  return mismatch;
}

}  // namespace assay
