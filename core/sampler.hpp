// The lookup primitives. They stay out of line, compiled once for each ISA, because inlining them
// into every material multiplies compile times and gains nothing.
#pragma once

#include "core/lanes.hpp"
#include "core/math.hpp"
#include "core/profile.hpp"
#include "core/texture.hpp"
#include "core/tracer.hpp"

namespace assay {

/// The square of the longer gradient, in texels. A quad has one, from the differences at its top
/// left pixel.
template <Number T>
T squared_gradient(const Texture& texture, const Vec2<T>& uv) {
  const Texture::Level& base = texture.levels().front();
  const auto squared_length = [&](const T& du, const T& dv) {
    const T x = du * base.width;
    const T y = dv * base.height;
    return x * x + y * y;
  };
  const T across = squared_length(ddx(uv.x, Derivatives::coarse), ddx(uv.y, Derivatives::coarse));
  const T down = squared_length(ddy(uv.x, Derivatives::coarse), ddy(uv.y, Derivatives::coarse));
  // The floor keeps its logarithm finite, and far below any bias.
  return max(max(across, down), T(0x1p-100F));
}

/// log2 of the longer gradient, plus the sampler's bias.
template <Number T>
T level_of_detail(const Texture& texture, const Vec2<T>& uv) {
  return log2(squared_gradient(texture, uv)) * 0.5F + texture.sampler().mip_bias;
}

/// `read(uv)` at each corner of a rectangle, in reading order.
template <Number T, class Read>
std::array<T, 4> at_corners(const Vec2<T>& low, const Vec2<T>& high, Read read) {
  return {read(low), read(Vec2<T>{high.x, low.y}), read(Vec2<T>{low.x, high.y}), read(high)};
}

inline namespace ASSAY_ISA {

/// The same under `neutral`, and otherwise the device's approximation of it.
Lanes level_of_detail(const Texture& texture, const Vec2<Lanes>& uv, const Profile& profile);

/// A coordinate that is NaN, or infinite under repeat or mirror, reads at 0.
Rgba<Lanes> sample_level(const Texture& texture, const Vec2<Lanes>& uv, const Lanes& lod,
                         const Profile& profile);

/// `sample_level` at the `level_of_detail`.
Rgba<Lanes> sample(const Texture& texture, const Vec2<Lanes>& uv, const Profile& profile);

/// The filtered share of the taps in a D16 or D32 image for which `reference <= depth`. It uses
/// the sampler's `mag_filter` and wrap modes. Against D16 the reference is clamped to 0..1.
Lanes sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Lanes>& uv,
                     const Lanes& reference, const Profile& profile);

/// The same `at_corners`, which is much quicker where they are a texel apart.
std::array<Lanes, 4> sample_compare_square(const Image& depths, const Sampler& sampler,
                                           const Vec2<Lanes>& low, const Vec2<Lanes>& high,
                                           const Lanes& reference, const Profile& profile);

}  // namespace ASSAY_ISA

// The same as a stage calls them. The checker's forms need the tracer.

template <Number T>
Rgba<T> sample_level(const Texture& texture, const Vec2<T>& uv, const T& lod,
                     const Profile& profile, Tracer<T>& /*trace*/) {
  return sample_level(texture, uv, lod, profile);
}

template <Number T>
Rgba<T> sample(const Texture& texture, const Vec2<T>& uv, const Profile& profile,
               Tracer<T>& /*trace*/) {
  return sample(texture, uv, profile);
}

/// The red of a texel in the top row, by its whole number, with no filter. Its ends hold.
template <Number T>
T table_entry(const Texture& table, const T& column, Tracer<T>& /*trace*/) {
  const Ints columns = to_int(clamp(Lanes(column), 0, table.levels().front().width - 1));
  const PerLane<Int> each = spill(columns);
  if (!any(!(columns == each[0]))) return table.fetch(0, each[0], 0).r;
  PerLane<float> entries{};
  for (int lane = 0; lane < lane_count; ++lane) entries[lane] = table.fetch(0, each[lane], 0).r;
  return T(load_floats(entries.data()));
}

template <Number T>
T sample_compare(const Image& depths, const Sampler& sampler, const Vec2<T>& uv, const T& reference,
                 const Profile& profile, Tracer<T>& /*trace*/) {
  return sample_compare(depths, sampler, uv, reference, profile);
}

}  // namespace assay
