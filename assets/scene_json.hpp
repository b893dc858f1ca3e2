// A scene file's JSON: reading it, and describing it.
#pragma once

#include "assets/scene.hpp"
#include "core/json.hpp"

namespace assay {

inline constexpr int scene_format_version = 1;
inline constexpr Limits frame_rate_range{0.1F, 10000};

enum class ConventionsPreset { vulkan, d3d12, metal, opengl };

constexpr std::array<std::string_view, 4> names_of(ConventionsPreset /*unused*/) {
  return {"vulkan", "d3d12", "metal", "opengl"};
}

/// Paths are relative to `file`, which may be empty. Errors name the key.
Scene read_scene_json(const Json& json, Loader& loader, const std::filesystem::path& file);

/// A JSON Schema of all that this build reads.
std::string scene_schema();

}  // namespace assay
