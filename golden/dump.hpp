// What a backend has dumped, however its files are named and stored. docs/dumps.md has the rules.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "pipeline/targets.hpp"

namespace assay {

/// What the mapping, or else the manifest, says. Any part may be empty.
struct DumpDevice {
  std::string name;
  std::string profile;
  /// "vulkan", "d3d12" or "metal".
  std::string api;
  std::optional<int> subpixel_bits, subtexel_bits, mipmap_bits;
};

struct DumpedImage {
  std::filesystem::path file;
  /// In the target's own format, with its top row first, and of whatever size the file has.
  Image image;
  /// Bit i is set if the file has channel i. The others are 0 in `image`.
  unsigned channels = 0;
  /// Texels that no UNORM or integer target could hold, such as NaN. They are 0 in `image`.
  std::size_t impossible = 0;
  /// The first of those in reading order, and what the file has there.
  Vec2<int> first_impossible{0, 0};
  float impossible_value = 0;
};

struct DumpedValue {
  std::filesystem::path file;
  /// `rgba32f`. A file of one channel is grey.
  Image image;
  unsigned channels = 0;
  /// Storing may have moved a value by `absolute + relative * abs(value)`.
  float absolute = 0;
  float relative = 0;
  /// The file could hold only 0 to 1.
  bool clamped = false;
};

struct DumpFile;

/// Reading is safe from many threads. Errors name the file.
class Dump {
 public:
  /// `mapping` may be empty. Files outside any frame's folder are of `lone_frame`. Reads no image.
  Dump(const std::filesystem::path& folder, const std::filesystem::path& mapping, int lone_frame,
       const Warn& warn);
  /// One frame's targets, by name.
  Dump(int frame, std::map<std::string, DumpFile> targets);
  ~Dump();
  Dump(const Dump&) = delete;
  Dump& operator=(const Dump&) = delete;

  [[nodiscard]] const DumpDevice& device() const;
  /// The mapping's `external` list, as it is written.
  [[nodiscard]] const std::vector<std::string>& external() const;
  /// Those that have any target or value, in order.
  [[nodiscard]] std::vector<int> frames() const;

  [[nodiscard]] bool has(int frame, const TargetInfo& target) const;
  /// `size` is the one that it should have, which a raw file needs.
  [[nodiscard]] DumpedImage read(int frame, const TargetInfo& target, Size size) const;
  /// `sensor.state` or `taa.color` as the first of `frames` found it, from the folder "history".
  [[nodiscard]] std::optional<DumpedImage> read_history(const TargetInfo& target, Size size) const;

  /// The images of named values, each "NAME" or "NAME@STAGE".
  [[nodiscard]] std::vector<std::string> values(int frame) const;
  [[nodiscard]] DumpedValue read_value(int frame, const std::string& title, Size size) const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace assay
