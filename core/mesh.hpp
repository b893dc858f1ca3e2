#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/vec.hpp"

namespace assay {

/// Three vertex indices.
using Triangle = std::array<std::uint32_t, 3>;

/// Four joints for each vertex, and how much each of them moves it.
struct Influences {
  std::vector<Vec4<Int>> joints;
  std::vector<Vec4f> weights;
};

/// What a weight of 1 adds to each vertex. An empty stream adds nothing.
struct MorphTarget {
  std::vector<Vec4f> positions;
  std::vector<Vec4f> normals;
};

/// Indexed triangles. Every stream has four words a vertex, so that one load fetches an entry.
struct Mesh {
  std::vector<Vec4f> positions;  ///< w is unused.
  std::vector<Vec4f> normals;    ///< w is unused.
  std::vector<Vec4f> uvs;        ///< The first set in xy and the second in zw. Empty means 0.
  std::vector<Vec4f> colors;     ///< Linear RGBA. Empty means white.
  std::vector<Influences> influences;
  std::vector<MorphTarget> morph_targets;
  std::vector<Triangle> triangles;
};

}  // namespace assay
