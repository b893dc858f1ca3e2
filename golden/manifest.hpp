// What a golden set says about itself. docs/golden-format.md describes the file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/image.hpp"

namespace assay {

inline constexpr std::string_view manifest_name = "manifest.json";

/// No target has it.
inline constexpr Format watched_format = Format::rgba32f;

struct StoredTarget {
  Format format;
  Size size;
  /// Of the texels.
  std::string hash;
};

struct Manifest {
  std::map<std::string, int> stage_versions;
  std::string profile;
  Size size;
  /// From the set's folder.
  std::filesystem::path input;
  std::vector<std::string> overrides;
  /// The stage or draw after which each frame stops, if any.
  std::string until;
  /// The hash of each file that was read, by its path from the input's folder.
  std::map<std::string, std::string> files;
  /// By frame, and then by name. Watched values are among them.
  std::map<int, std::map<std::string, StoredTarget>> frames;
};

/// From the set's folder, such as "0000/gbuffer.albedo.png".
std::filesystem::path target_file(int frame, std::string_view name, Format format);

std::map<std::string, int> current_stage_versions();

std::string format_manifest(const Manifest& manifest);
Manifest read_manifest(const std::filesystem::path& set);

/// Throws if a stage, or a file of the input, has changed since the set was made. Warns if the
/// input is not there to look at.
void verify_reference(const std::filesystem::path& set, const Manifest& manifest, const Warn& warn);

}  // namespace assay
