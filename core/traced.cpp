#include "core/traced.hpp"

#include "core/sampler.hpp"

namespace assay {
namespace {

Lanes plain(const Traced& x) {
  return each_lane([](TracedFloat lane) { return lane.value; }, x);
}

Traced result_of(const char* operation, const Lanes& result, const Traced& operand) {
  return each_lane([&](float r, TracedFloat x) { return TracedFloat(r, operation, x, x); }, result,
                   operand);
}

}  // namespace

Traced exp2(const Traced& x) { return result_of("exp2", exp2(plain(x)), x); }
Traced log2(const Traced& x) { return result_of("log2", log2(plain(x)), x); }
Traced sin(const Traced& x) { return result_of("sin", sin(plain(x)), x); }
Traced cos(const Traced& x) { return result_of("cos", cos(plain(x)), x); }

Rgba<Traced> sample_level(const Texture& texture, const Vec2<Traced>& uv, const Traced& lod,
                          const Profile& profile) {
  const Rgba<Lanes> color = sample_level(texture, {plain(uv.x), plain(uv.y)}, plain(lod), profile);
  const auto channel = [](const Lanes& values) { return result_of("sample", values, 0.0F); };
  return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

Rgba<Traced> sample(const Texture& texture, const Vec2<Traced>& uv, const Profile& profile) {
  return sample_level(texture, uv, level_of_detail(texture, uv), profile);
}

}  // namespace assay
