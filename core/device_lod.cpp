// How each device gets from a quad's gradients to a level of detail.

#include "core/sampler.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// In texels of level 0.
struct Gradients {
  Vec2<Lanes> across;
  Vec2<Lanes> down;

  [[nodiscard]] Lanes longer_squared() const {
    const auto squared = [](const Vec2<Lanes>& v) { return v.x * v.x + v.y * v.y; };
    return max(max(squared(across), squared(down)), Lanes(0x1p-60F));
  }
};

Lanes nvidia_lod(const Gradients& g) {
  const auto length = [](const Vec2<Lanes>& v) {
    return max(abs(v.x), abs(v.y)) + min(abs(v.x), abs(v.y)) * (11.0F / 32);
  };
  const Lanes diagonal = max(length(g.across + g.down), length(g.across - g.down)) * (11.0F / 16);
  return log2(max(max(max(length(g.across), length(g.down)), diagonal), Lanes(0x1p-60F)));
}

/// The logarithm is taken as linear between powers of two.
Lanes lavapipe_lod(const Gradients& g) {
  const Ints bits = to_bits(g.longer_squared());
  return (to_float((bits >> 23) - 128) + from_bits((bits & 0x7FFFFF) | to_bits(1.0F))) * 0.5F;
}

/// The same, of the fourth power.
Lanes swiftshader_lod(const Gradients& g) {
  const Lanes squared = g.longer_squared();
  return (to_float(to_bits(squared * squared)) - to_float(to_bits(1.0F))) * 0x1p-25F;
}

}  // namespace

Lanes level_of_detail(const Texture& texture, const Vec2<Lanes>& uv, const Profile& profile) {
  if (profile.device == Device::neutral) return assay::level_of_detail(texture, uv);
  const Texture::Level& base = texture.levels().front();
  constexpr Derivatives coarse = Derivatives::coarse;
  const Gradients gradients{{ddx(uv.x, coarse) * base.width, ddx(uv.y, coarse) * base.height},
                            {ddy(uv.x, coarse) * base.width, ddy(uv.y, coarse) * base.height}};
  const float bias = texture.sampler().mip_bias;
  if (profile.device == Device::nvidia) return nvidia_lod(gradients) + bias;
  return (profile.device == Device::lavapipe ? lavapipe_lod(gradients)
                                             : swiftshader_lod(gradients)) +
         bias;
}

}  // namespace ASSAY_ISA
}  // namespace assay
