// One triangle, as any legal device may have it: where it may lie, and what it may interpolate.
// This shares no code with the rasterizer. It works in doubles, on the homogeneous edge functions
// of Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates", 1997.
#pragma once

#include <span>

#include "core/range.hpp"
#include "raster/pass.hpp"

namespace assay {

/// The distance between the floats above 1.
inline constexpr double float_step = 0x1p-23;

using Vec2d = Vec2<double>;

struct LooseVertex {
  Vec4f clip;
  /// How far a device's arithmetic may take each of those.
  Vec4f error;
};

/// The furthest that snapping may move a vertex, in pixels.
double snap_reach(const Profile& profile);

/// Whether a device may have to clip a triangle for this vertex's sake.
bool may_be_clipped(const LooseVertex& vertex, const Profile& profile);

/// A vertex in pixels, and how far from there arithmetic may put it. `w` must be above 0.
std::array<Vec2d, 2> place_vertex(const LooseVertex& vertex, const Viewport& viewport);

/// Corners in pixels times w, and w.
struct LooseShape {
  std::array<Vec3d, 3> corners;
  std::array<Vec2d, 3> errors;
  /// In pixels, for the corners that clipping makes.
  double snap = 0;

  /// Edge i is opposite corner i. Its value is linear on the screen, and this is its gradient.
  [[nodiscard]] Vec2d slope(int edge) const;
  [[nodiscard]] std::array<Vec2d, 3> seen_from(Vec2d pixel) const;
  /// Each edge's value at a point, and how far the corners' errors may move that.
  [[nodiscard]] std::array<std::array<double, 2>, 3> edges_at(Vec2d pixel) const;
};

/// Lanes of one quad, as bits.
struct LooseCoverage {
  unsigned may = 0;
  /// Those that are surely inside each edge. All are 0 if it may face the other way.
  std::array<unsigned, 3> inside{};

  [[nodiscard]] unsigned must() const { return inside[0] & inside[1] & inside[2]; }
};

class LooseTriangle {
 public:
  /// `polygon` is what clipping leaves of it, in pixels, if any vertex may be clipped.
  LooseTriangle(const std::array<LooseVertex, 3>& vertices, std::span<const Vec2d> polygon,
                const Viewport& viewport, const Profile& profile);

  /// Of the quad at an even position, as it goes clockwise on the screen and as it goes the other
  /// way.
  [[nodiscard]] std::array<LooseCoverage, 2> cover(Vec2<int> quad) const;

  /// False only if it covers no pixel of this square.
  [[nodiscard]] bool may_reach(Vec2<int> corner, int side) const;

  [[nodiscard]] const std::array<LooseVertex, 3>& vertices() const { return vertices_; }
  [[nodiscard]] bool clipped() const { return clipped_; }

 private:
  friend class LooseQuad;

  std::array<LooseVertex, 3> vertices_;
  std::span<const Vec2d> polygon_;
  const Profile* profile_;
  bool clipped_;
  /// What decides coverage, and what is interpolated over.
  LooseShape outline_;
  LooseShape surface_;
};

/// A triangle at one quad. A device's value at a pixel is the exact one at a point nearby, so the
/// error of a varying is its gradient times that distance.
class LooseQuad {
 public:
  /// Lanes that are not `covered` are helpers.
  LooseQuad(const LooseTriangle& triangle, Vec2<int> quad, unsigned covered);

  /// `errors` is how far each component of each corner's value may be off.
  [[nodiscard]] Vec4<Range> interpolate(const std::array<Vec4f, 3>& values,
                                        const std::array<Vec4f, 3>& errors = {}) const;
  /// Not clamped.
  [[nodiscard]] Range depth() const;
  /// The greater of depth's changes from one pixel to the next.
  [[nodiscard]] Range depth_slope() const;

 private:
  struct Lane {
    Vec2d pixel;
    /// The corners' perspective-correct weights, and their gradients.
    std::array<double, 3> weights;
    std::array<Vec2d, 3> slopes;
    double w;
    /// How far away the point may be whose value the device has, and how much that may change from
    /// one pixel to the next.
    Vec2d shift;
    Vec2d strain;
    /// How much each corner's value adds to the rounding of a plane that starts at a corner.
    std::array<double, 3> levers;
    /// The triangle may be too thin for any of that to hold.
    bool wild;
  };

  [[nodiscard]] Lane measure(Vec2d pixel) const;
  [[nodiscard]] double piece_strain(Vec2d pixel) const;
  /// Low, high and spread.
  [[nodiscard]] std::array<double, 3> bound(int lane, const std::array<double, 3>& values,
                                            const std::array<double, 3>& errors) const;
  [[nodiscard]] bool stays_between_corners(int lane) const;

  const LooseTriangle& triangle_;
  unsigned covered_;
  std::array<Vec2d, 3> edge_slopes_;
  double determinant_;
  Vec2d depth_slope_{0, 0};
  std::array<Lane, 4> lanes_;
};

}  // namespace assay
