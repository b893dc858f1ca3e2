#pragma once

#include <array>
#include <cstdint>
#include <span>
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

/// How each vertex reads vertex animation textures. A kind has only the streams that it needs.
struct VatStreams {
  /// Only bones use more than the first.
  std::vector<Vec4<Int>> elements;
  std::vector<Vec4f> weights;
  std::vector<Vec4f> pivots;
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
  /// A file's third and fourth set. Only `vat` is made from them.
  std::vector<Vec4f> more_uvs{};
  VatStreams vat{};
};

/// Those vertices, in that order, without any triangles. It must have no `vat`.
Mesh pick_vertices(const Mesh& mesh, std::span<const std::uint32_t> indices);

/// The vertices of each triangle, one triangle after another.
std::vector<std::uint32_t> corners_in(const Mesh& mesh);

void flip_winding(Mesh& mesh);

/// Adds its positions, normals and triangles to `whole`.
void append_surface(const Mesh& mesh, Mesh& whole);
Mesh joined(std::span<const Mesh> parts);

/// For each point, the first that has the same place.
std::vector<std::uint32_t> weld(std::span<const Vec4f> points);

}  // namespace assay
