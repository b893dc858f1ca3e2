// Compares a candidate's files with golden images, bit for bit.
#pragma once

#include <optional>

#include "golden/manifest.hpp"

namespace assay {

struct Mismatch {
  int frame;
  std::string target;
  /// The first that differs, in reading order. None if the file is missing or has another size.
  std::optional<Vec2<int>> pixel;
  std::size_t differing_pixels;
  /// For people.
  std::string description;
};

/// Errors name the file.
Image read_image(const std::filesystem::path& path, Format format);

/// Throws if the set's file is not what its manifest says.
Image read_golden(const std::filesystem::path& set, int frame, const std::string& target,
                  const StoredTarget& stored);

/// `candidate` is a folder in the layout of a golden set. It needs no manifest. Throws if the file
/// is there but cannot be read.
std::optional<Mismatch> compare_exactly(const Image& golden, const std::filesystem::path& candidate,
                                        int frame, std::string_view target);

}  // namespace assay
