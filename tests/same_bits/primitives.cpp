#include "tests/same_bits/primitives.hpp"

#include <fmt/format.h>

#include "core/codes.hpp"
#include "core/hash.hpp"
#include "core/image_rows.hpp"
#include "core/sampler.hpp"
#include "tests/support/random.hpp"

namespace assay::test {
namespace {

struct Operands {
  std::vector<float> first, second;
};

Operands awkward_operands() {
  const std::array<float, 16> special{0.0F,    -0.0F,   infinity, -infinity, from_bits(0x7FC00000),
                                      1e-40F,  -1e-45F, 3e38F,    0.5F,      1.5F,
                                      -2.5F,   1.0F,    65520.0F, 0x1p23F,   -0x1p31F,
                                      0x1p-25F};
  Operands operands;
  Random random(15);
  const auto any_float = [&] { return from_bits(static_cast<Int>(random.bits() & 0xFF7FFFFF)); };
  for (int i = 0; i < 16384; ++i) {
    const bool wild = i % 3 == 0;
    operands.first.push_back(i < 256 ? special[i / 16]
                             : wild  ? any_float()
                                     : random.between(-2, 2));
    operands.second.push_back(i < 256 ? special[i % 16]
                              : wild  ? any_float()
                                      : random.between(-9, 9));
  }
  return operands;
}

Texture noise_texture(Format format, const Sampler& sampler) {
  Random random(16);
  Image image(format, {19, 8});
  for (int i = 0; i < 19 * 8; ++i) {
    image.store(i % 19, i / 19, {random.between(0, 1), 0, 0, random.between(0, 1)});
  }
  return {image, sampler};
}

}  // namespace

template <>
std::string probe_primitives<this_isa>() {
  const Operands operands = awkward_operands();
  std::string lines;
  const auto probe_codes = [&](const char* name, const std::function<Ints(Lanes, Lanes)>& work) {
    std::string bytes(operands.first.size() * 4, 0);
    for (std::size_t i = 0; i < operands.first.size(); i += lane_count) {
      store_words(&bytes[4 * i],
                  work(load_floats(&operands.first[i]), load_floats(&operands.second[i])));
    }
    lines += fmt::format("{} {}\n", hash_bytes(bytes), name);
  };
  const auto probe = [&](const char* name, const std::function<Lanes(Lanes, Lanes)>& work) {
    probe_codes(name, [&](Lanes a, Lanes b) {
      // Stores make every NaN the same, so which one it is does not matter.
      const Lanes result = work(a, b);
      return select(abs(result) <= infinity, to_bits(result), Ints(-1));
    });
  };
  probe("multiply_add", [](Lanes a, Lanes b) { return a * b + a; });
  probe("divide", [](Lanes a, Lanes b) { return -a / b; });
  probe("sqrt", [](Lanes a, Lanes) { return sqrt(a); });
  probe("min", [](Lanes a, Lanes b) { return min(a, b); });
  probe("max", [](Lanes a, Lanes b) { return max(a, b); });
  probe("floor", [](Lanes a, Lanes) { return floor(a); });
  probe("round_even", [](Lanes a, Lanes) { return round_even(a); });
  probe("compare", [](Lanes a, Lanes b) { return select((!(a == b)) & (!(a < b)), a, b); });
  probe("exp2", [](Lanes a, Lanes) { return exp2(a * 80.0F); });
  probe("log2", [](Lanes a, Lanes) { return log2(a); });
  probe("pow", [](Lanes a, Lanes b) { return pow(a, b); });
  probe("tan", [](Lanes, Lanes b) { return tan(b); });
  probe("atan2", [](Lanes a, Lanes b) { return atan2(a, b); });
  probe("derivatives",
        [](Lanes a, Lanes b) { return ddx(a, Derivatives::fine) + ddy(b, Derivatives::coarse); });
  probe("decode_half", [](Lanes a, Lanes) { return decode_half(to_bits(a)); });
  probe("load_halves", [](Lanes a, Lanes b) {
    std::array<std::uint8_t, 2 * sizeof(Ints)> texels;
    store_word_pairs(texels.data(), to_bits(a), to_bits(b));
    const Rgba<Lanes> texel = load_rgba16f(texels.data());
    return select(b < 0.0F, texel.r, texel.g);
  });
  probe("fused", [](Lanes a, Lanes b) { return fused(a, b, a); });
  for (const Profile& profile : all_profiles) {
    probe_codes("encode_half", [&](Lanes a, Lanes) { return encode_half(a, profile); });
    probe_codes("radiance", [&](Lanes a, Lanes b) {
      return radiance_words({a * b * 0x1p-14F, a, b}, profile)[0];
    });
    probe_codes("unorm", [&](Lanes a, Lanes) { return encode_unorm<16>(a, profile); });
    probe_codes("srgb", [&](Lanes a, Lanes b) {
      return pack_rgba8_srgb(with_alpha(grey(a), b), srgb_tables(profile), profile);
    });
    for (const Texture& texture :
         {noise_texture(Format::rgba8_srgb, {.wrap_v = Wrap::mirror}),
          noise_texture(Format::rgba8, {}), noise_texture(Format::rgba16f, {}),
          noise_texture(Format::rgba32f, {.mag_filter = Filter::nearest, .wrap_u = Wrap::clamp})}) {
      probe("sample", [&](Lanes a, Lanes b) { return sample(texture, {a, b}, profile).a; });
      probe("sample_level", [&](Lanes a, Lanes b) {
        return sample_level(texture, {a, b}, b, profile).r;
      });
    }
  }
  return lines;
}

}  // namespace assay::test
