#include "core/traced.hpp"

#include "core/sampler.hpp"

namespace assay {
namespace {

Traced result_of(const char* operation, const Lanes& result, const auto&... operands) {
  return each_lane([&](float r, const auto&... x) { return TracedFloat(r, operation, x...); },
                   result, operands...);
}

}  // namespace

Traced exp2(const Traced& x) { return result_of("exp2", exp2(Lanes(x)), x); }
Traced log2(const Traced& x) { return result_of("log2", log2(Lanes(x)), x); }
Traced sin(const Traced& x) { return result_of("sin", sin(Lanes(x)), x); }
Traced cos(const Traced& x) { return result_of("cos", cos(Lanes(x)), x); }

Rgba<Traced> sample_level(const Texture& texture, const Vec2<Traced>& uv, const Traced& lod,
                          const Profile& profile) {
  const Rgba<Lanes> color = sample_level(texture, as<Lanes>(uv), Lanes(lod), profile);
  const auto channel = [&](const Lanes& values) { return result_of("sample", values, uv.x, uv.y); };
  return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

Rgba<Traced> sample(const Texture& texture, const Vec2<Traced>& uv, const Profile& profile) {
  return sample_level(texture, uv,
                      result_of("log2", level_of_detail(texture, as<Lanes>(uv), profile)), profile);
}

Traced sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Traced>& uv,
                      const Traced& reference, const Profile& profile) {
  return result_of("sample",
                   sample_compare(depths, sampler, as<Lanes>(uv), Lanes(reference), profile),
                   reference);
}

}  // namespace assay
