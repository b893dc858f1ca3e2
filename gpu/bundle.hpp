// `bundle.json`, and the names of a bundle's other files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "gpu/value.hpp"

namespace assay::gpu {

/// Both ends are included.
struct FrameRange {
  int first = 0;
  int last = 0;
};

/// Files are named by paths that can be opened. An empty one is absent.
struct Bundle {
  explicit Bundle(const std::filesystem::path& path);

  /// The file that `name` gives. Refuses one outside the folder, by `..` or by a link.
  [[nodiscard]] std::string file(const Value& name) const;
  [[nodiscard]] std::string file_or_none(const Value& name) const;

  std::filesystem::path folder;
  std::filesystem::path real_folder;
  std::string index_file;
  Size size;
  std::vector<std::string> frame_files;
  FrameRange frames;
  FrameRange chosen_frames;
  bool reversed_z = false;
  bool motion_y_up = false;
  /// 0 fine, 1 coarse, 2 the device's choice.
  int derivatives = 0;
  std::string sensor_state;
  std::string taa_color;
};

}  // namespace assay::gpu
