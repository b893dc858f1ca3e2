// Checks an OBJ or MTL file before tinyobjloader sees it. That library reads what it cannot parse
// as 0 or skips it, and converts numbers through the C library's `pow`.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct WavefrontText {
  /// The statements that assay uses. Numbers have nine digits, which no sane parser can round to
  /// another float. Material names are one word, with `name_space` for each gap.
  std::string text;
  /// The words of each `mtllib` statement.
  std::vector<std::vector<std::string>> libraries;
  std::set<std::string> used_materials;
  /// The keywords of statements that draw something else than polygons, or that are unknown.
  std::set<std::string> skipped;
};

inline constexpr char name_space = '\x1F';

enum class WavefrontKind { obj, mtl };

/// Errors give the line.
WavefrontText check_wavefront(std::string_view text, WavefrontKind kind);

}  // namespace assay
