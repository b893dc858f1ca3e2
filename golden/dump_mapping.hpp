// What a mapping file and a dump's manifest say. docs/dumps.md describes both.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/file_texels.hpp"
#include "golden/dump.hpp"
#include "golden/dump_pattern.hpp"

namespace assay {

/// What a file's numbers stand for.
enum class DumpEncoding {
  /// What a shader would read.
  linear,
  /// For colours, the sRGB code over its maximum.
  srgb,
  /// The codes themselves, unscaled.
  codes,
};

constexpr std::array<std::string_view, 3> names_of(DumpEncoding /*unused*/) {
  return {"linear", "srgb", "codes"};
}

/// How to read one file.
struct DumpStorage {
  /// The file's name for each channel, or "" where it is absent. Empty for the usual names.
  std::vector<std::string> channels;
  std::optional<DumpEncoding> encoding;
  bool bottom_up = false;
  /// These two are for raw files.
  std::optional<TexelLayout> format;
  RawRows rows;
};

struct MappedImage {
  /// Without one, it is found by its own name.
  std::optional<FilePattern> file;
  DumpStorage storage;
};

struct DumpMapping {
  using Section = std::map<std::string, MappedImage>;

  DumpDevice device;
  std::vector<std::string> external;
  /// A file's number, less assay's for the same frame.
  int frame_offset = 0;
  DumpStorage defaults;
  Section targets, values, history;
};

/// Its `device` starts as `from_manifest`. Errors name the file and the key.
DumpMapping read_dump_mapping(const std::filesystem::path& path, const DumpDevice& from_manifest);

/// Takes what it knows from any program's manifest, and ignores the other keys.
DumpDevice read_dump_manifest(const std::filesystem::path& path, const Warn& warn);

inline constexpr std::array<std::string_view, 2> history_targets{"sensor.state", "taa.color"};

/// Whether it is "NAME" or "NAME@STAGE".
bool is_value_title(std::string_view title);

/// Whether its extension is none of .png, .exr and .dds.
bool is_raw_file(const std::filesystem::path& path);

}  // namespace assay
