// One traced quad to run a material on.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/traced.hpp"
#include "materials/surface.hpp"
#include "tests/support/support.hpp"

namespace assay::test {

inline double value(const Traced& x) { return wide(x[0].value); }
inline Vec3d value(const Vec3<Traced>& v) { return {value(v.x), value(v.y), value(v.z)}; }

/// The last value of that name, in the quad's first pixel.
inline double traced(const Tracer<Traced>& trace, std::string_view name, int component = 0) {
  for (std::size_t i = trace.events().size(); i-- > 0;) {
    const auto* const named = std::get_if<Tracer<Traced>::Value>(&trace.events()[i]);
    if (named != nullptr && named->name == name) return value(named->value.parts.at(component));
  }
  fail("nothing was traced as {}", name);
}

inline void expect_near(const Vec3d& found, const Vec3d& exact, double tolerance = 1e-6) {
  EXPECT_NEAR(found.x, exact.x, tolerance);
  EXPECT_NEAR(found.y, exact.y, tolerance);
  EXPECT_NEAR(found.z, exact.z, tolerance);
}

/// On a wall that faces the camera from 2 m, with its texture upright. A pixel is 1/1024 in UV.
template <Number T = Traced>
Fragment<T> on_wall(Vec2f uv = {0.5F, 0.5F}) {
  const T right = T(Lanes(0.0F, 1.0F, 0.0F, 1.0F)) * 0x1p-10F;
  const T down = T(Lanes(0.0F, 0.0F, 1.0F, 1.0F)) * 0x1p-10F;
  return {{right, -down, -2.0F},
          {0.0F, 0.0F, 1.0F},
          {uv.x + right, uv.y + down, 0.0F, 0.0F},
          {1.0F, 1.0F, 1.0F, 1.0F},
          {0.0F, 0.0F}};
}

inline TextureSlot float_texture(Size size, const std::function<Rgba<float>(int, int)>& color) {
  return {std::make_shared<const Texture>(paint(Format::rgba32f, size, color),
                                          default_sampler(data_table))};
}

inline TextureSlot flat_texture(const Rgba<float>& color) {
  return float_texture({1, 1}, [&](int, int) { return color; });
}

/// Its red and green are the u and v at which it is read, away from its border.
inline TextureSlot uv_texture() {
  return float_texture({64, 64}, [](int x, int y) {
    return Rgba<float>{(to_float(x) + 0.5F) / 64, (to_float(y) + 0.5F) / 64, 0, 1};
  });
}

inline float next_up(float x) { return std::nextafter(x, infinity); }
inline float next_down(float x) { return std::nextafter(x, -infinity); }

}  // namespace assay::test
