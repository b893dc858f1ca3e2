// The ranges of lookups and stores hold what real devices gave, with the device known or withheld.
#include <cmath>

#include "check/codes.hpp"
#include "tests/support/exact_inputs.hpp"
#include "tests/support/texture_vectors.hpp"

namespace assay::test {
namespace {

class DeviceRanges : public TextureVectors {
 protected:
  /// Only hardware promises D3D12's limits.
  [[nodiscard]] std::map<std::string, Profile> bounds() const {
    std::map<std::string, Profile> all{{"known", profile},
                                       {"vulkan", unmeasured_profile(GraphicsApi::vulkan)}};
    if (!profile.software()) all.emplace("d3d12", unmeasured_profile(GraphicsApi::d3d12));
    return all;
  }

  ExactInputs exact{profile};
  Tracer<Range> trace{.inputs = exact, .active = 1};
};

TEST_P(DeviceRanges, HoldEveryFilteredRead) {
  for (const std::string& name : names_with("linear")) {
    const Texture texture = texture_of(name);
    const auto inputs = input<float>(name);
    const auto results = output<Rgba<float>>(name);
    const std::size_t stride = inputs.size() / results.size();
    for (const auto& [title, rules] : bounds()) {
      Tally tally;
      for (std::size_t i = 0; i < results.size(); ++i) {
        const float* const at = &inputs[i * stride];
        const Rgba<Range> c = sample_level(texture, Vec2<Range>{at[0], at[1]},
                                           Range(stride == 3 ? at[2] : 0.0F), rules, trace);
        const auto [r, g, b, a] = results[i];
        tally.add(c.r[0].contains(r) && c.g[0].contains(g) && c.b[0].contains(b) &&
                  c.a[0].contains(a));
      }
      EXPECT_EQ(tally.matched, tally.tried) << name << ", " << title;
    }
  }
}

TEST_P(DeviceRanges, HoldEveryShadowComparison) {
  for (const char* const name : {"texture/pcf_d16", "texture/pcf_d16_reference"}) {
    const Image depths = levels_of(name).front();
    const auto inputs = input<Vec3f>(name);
    const auto results = output<float>(name);
    for (const auto& [title, rules] : bounds()) {
      Tally tally;
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        const auto [u, v, reference] = inputs[i];
        tally.add(sample_compare(depths, sampler_of(name), Vec2<Range>{u, v}, Range(reference),
                                 rules, trace)[0]
                      .contains(results[i]));
      }
      EXPECT_EQ(tally.matched, tally.tried) << name << ", " << title;
    }
  }
}

TEST_P(DeviceRanges, HoldEveryLevelOfDetail) {
  // Each level holds its own number.
  const Texture texture = texture_of("texture/lod_explicit");
  const auto gradients = input<Vec4f>("texture/lod_grad");
  const auto levels = output<float>("texture/lod_grad");
  for (const auto& [title, rules] : bounds()) {
    Tally tally;
    for (std::size_t i = 0; i < gradients.size(); ++i) {
      const Vec4f& g = gradients[i];
      const Vec2<Range> uv{Range(Lanes(0, g.x, g.z, g.x + g.z)),
                           Range(Lanes(0, g.y, g.w, g.y + g.w))};
      tally.add(sample(texture, uv, rules, trace).r[0].contains(levels[i]));
    }
    EXPECT_EQ(tally.matched, tally.tried) << title;
  }
}

TEST_P(DeviceRanges, HoldEveryStoreAndAreAtMostTwoCodesWide) {
  for (const auto& [name, format] :
       std::map<std::string, Format>{{"convert/unorm8", Format::r8},
                                     {"convert/unorm10", Format::rgb10a2},
                                     {"convert/srgb8", Format::rgba8_srgb},
                                     {"convert/fp16", Format::rgba16f}}) {
    const auto values = input<float>(name);
    const auto codes = output<std::uint16_t>(name, "codes");
    for (const auto& [title, rules] : bounds()) {
      Tally tally;
      for (std::size_t i = 0; i < values.size(); ++i) {
        // The stages store nothing else.
        if (!(values[i] > 0 && values[i] <= 65504)) continue;
        const Interval value{values[i], values[i]};
        const CodeRange legal = legal_codes(format, {&value, 1}, rules);
        tally.add(legal.distance(0, codes[i]) == 0 && legal.high[0] - legal.low[0] <= 1);
      }
      EXPECT_GT(tally.tried, 1000);
      EXPECT_EQ(tally.matched, tally.tried) << name << ", " << title;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, DeviceRanges, measured_devices(), parameter_as_name);

}  // namespace
}  // namespace assay::test
