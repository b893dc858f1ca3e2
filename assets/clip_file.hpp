// A 4D clip on disk. Frames have one size, so any of them can be read alone.
// docs/captured-faces.md has the layout.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image.hpp"

namespace assay {

struct ClipHeader {
  std::uint32_t vertices = 0;
  std::uint32_t frames = 0;
  float frame_rate = 30;
  /// Empty without an albedo.
  Size albedo;
  /// The blend shapes that were fitted.
  std::vector<std::string> shapes;
};

struct ClipFrame {
  /// Added to the vertices of the model's parts, one part after another.
  std::vector<Vec3f> positions;
  std::vector<Vec3f> normals;
  std::vector<float> weights;
  /// `rgba8_srgb`.
  Image albedo;
};

/// A file is a header and then each of its frames.
std::string encode_clip_header(const ClipHeader& header);
std::string encode_clip_frame(const ClipFrame& frame);

/// Holds no frame in memory. Errors name the file.
class ClipFile {
 public:
  explicit ClipFile(std::filesystem::path path);

  [[nodiscard]] const ClipHeader& header() const { return header_; }
  [[nodiscard]] ClipFrame frame(std::uint32_t number) const;

 private:
  [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::size_t count) const;
  void read_header(std::uint64_t file_bytes);

  std::filesystem::path path_;
  ClipHeader header_;
  std::uint64_t header_bytes_ = 0;
  std::uint64_t frame_bytes_ = 0;
};

}  // namespace assay
