// Interpolation by plane equations in floats, as lavapipe and SwiftShader do it, to the bit.
#pragma once

#include "core/lanes.hpp"
#include "raster/bins.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// A value across the screen. Pixels are counted from an anchor that the driver chooses.
struct ValuePlane {
  Lanes ddx, ddy, origin;

  [[nodiscard]] ASSAY_INLINE Lanes at(const Vec2<Lanes>& pixel, Device device) const {
    if (device == Device::lavapipe) return fused(ddy, pixel.y, fused(ddx, pixel.x, origin));
    return origin + ddy * pixel.y + ddx * pixel.x;
  }
};

/// What turns the values at a triangle's corners into planes, for a triangle in each lane.
class PlaneBasis {
 public:
  /// From the chunk's `plane_corners`.
  PlaneBasis(std::array<Vec4<Lanes>, 3> corners, const ScreenMapping& mapping);

  [[nodiscard]] Device device() const { return device_; }
  [[nodiscard]] const Vec2<Lanes>& anchor() const { return anchor_; }
  [[nodiscard]] ValuePlane depth() const;
  /// SwiftShader's, and for both drivers the one whose slopes give the bias.
  [[nodiscard]] ValuePlane depth_by_cross_product() const;
  [[nodiscard]] const std::array<Lanes, 3>& depths() const { return z_; }
  /// Of the value divided by w.
  [[nodiscard]] ValuePlane over_w(const std::array<Lanes, 3>& values) const;

 private:
  [[nodiscard]] ValuePlane lavapipe_plane(const std::array<Lanes, 3>& values) const;

  Device device_;
  Vec2<Lanes> anchor_;
  /// The first corner's place, and the ways from it to the others.
  Vec2<Lanes> first_;
  std::array<Vec2<Lanes>, 2> sides_;
  std::array<Lanes, 3> z_;
  std::array<Lanes, 3> inverse_w_;
  /// How each corner's value adds to the two slopes.
  std::array<Vec2<Lanes>, 3> gains_;
  /// SwiftShader starts from another corner: where the second comes first, and where the third.
  std::array<Mask, 2> turned_;
};

/// One triangle's, for the pixels of a tile.
struct DepthPlane {
  Device device;
  ValuePlane plane;
  /// The tile's first pixel.
  Vec2<Ints> corner;
  Vec2<Lanes> anchor;
  Lanes bias;

  [[nodiscard]] ASSAY_INLINE Lanes at(const Ints& x, const Ints& y) const {
    const Vec2<Lanes> pixel{to_float(x + corner.x) - anchor.x, to_float(y + corner.y) - anchor.y};
    // A triangle that has area only once it is snapped gives NaN, which lavapipe stores as 1.
    return min(plane.at(pixel, device) + bias, Lanes(1.0F));
  }
};

/// For up to `lane_count` triangles.
struct DepthPlanes {
  Device device;
  PerLane<float> ddx, ddy, origin, anchor_x, anchor_y, bias;

  [[nodiscard]] ASSAY_INLINE DepthPlane of(int lane, const Viewport& tile) const {
    return {device,
            {ddx[lane], ddy[lane], origin[lane]},
            {tile.x, tile.y},
            {anchor_x[lane], anchor_y[lane]},
            bias[lane]};
  }
};

DepthPlanes depth_planes(const Chunk& chunk, std::span<const Chunk::Entry> entries,
                         const Pass& pass, const ScreenMapping& mapping);

/// For a triangle in each quad.
class VaryingPlanes {
 public:
  VaryingPlanes(const PerQuad<SourceQuad>& sources, const ScreenMapping& mapping,
                const Vec2<Ints>& pixel);

  [[nodiscard]] Vec4<Lanes> interpolate(std::span<const Vec4f> stream,
                                        const PerQuad<const Triangle*>& indices) const;

 private:
  PlaneBasis basis_;
  Vec2<Lanes> pixel_;
  Lanes w_;
  /// Copies, since a trace keeps its fragments after the bins are gone.
  PerQuad<std::optional<Cuts>> cuts_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
