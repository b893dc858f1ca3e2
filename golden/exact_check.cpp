#include "golden/exact_check.hpp"

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "core/texel_codes.hpp"
#include "golden/agreement.hpp"

namespace assay {

namespace fs = std::filesystem;

Image read_image(const fs::path& path, Format format) {
  const std::string bytes = read_file(path);
  return within(path, [&] { return decode_image(bytes, format); });
}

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

  const Agreement agreement = measure_agreement(golden, found);
  if (!agreement.first) return std::nullopt;
  mismatch.pixel = agreement.first;
  mismatch.differing_pixels = agreement.texels - agreement.identical;
  const auto [x, y] = *mismatch.pixel;
  mismatch.description = fmt::format(
      "{} of {} pixels differ, first at ({}, {}): expected {}, found {}", mismatch.differing_pixels,
      agreement.texels, x, y, describe_texel(golden, x, y), describe_texel(found, x, y));
  return mismatch;
}

}  // namespace assay
