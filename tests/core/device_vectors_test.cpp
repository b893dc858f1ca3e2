// Each profile's stores, decodes and lookups against what its device gave.
#include <cmath>

#include "core/codes.hpp"
#include "core/conventions.hpp"
#include "core/nvidia_math.hpp"
#include "core/sampler.hpp"
#include "tests/support/texture_vectors.hpp"

namespace assay::test {
namespace {

class DeviceVectors : public TextureVectors {
 protected:
  /// Over the samples, and over the floats on each side of every threshold.
  static double stores_matched(const std::string& name, const std::function<Int(float)>& encode) {
    const auto inputs = input<float>(name);
    const auto codes = output<std::uint16_t>(name, "codes");
    Tally tally;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!std::isnan(inputs[i])) tally.add(encode(inputs[i]) == codes[i]);
    }
    return tally.share(name);
  }

  static double thresholds_matched(const std::string& name,
                                   const std::function<Int(float)>& encode) {
    Tally tally;
    for (const float least : output<float>(name, "thresholds")) {
      tally.add(encode(least) == tally.tried + 1 &&
                encode(std::nextafter(least, 0.0F)) == tally.tried);
    }
    return tally.share(name + "/thresholds");
  }
};

TEST_P(DeviceVectors, EveryUnormStoreIsTheDevices) {
  const auto check = [&](const std::string& name, Int (*encode)(const float&, const Profile&)) {
    const auto store = [&](float x) { return encode(x, profile); };
    EXPECT_EQ(stores_matched(name, store), 1);
    EXPECT_EQ(thresholds_matched(name, store), 1);
  };
  check("convert/unorm2", encode_unorm<2, float>);
  check("convert/unorm8", encode_unorm<8, float>);
  check("convert/unorm8_r8", encode_unorm<8, float>);
  check("convert/unorm10", encode_unorm<10, float>);
  check("convert/d16_frag_depth", encode_unorm<16, float>);
  check("convert/d16_vertex_z", encode_unorm<16, float>);
}

TEST_P(DeviceVectors, SrgbAndHalfStoresAreTheDevices) {
  const SrgbTables& tables = srgb_tables(profile);
  const auto color = [&](float x) { return encode_srgb(x, tables); };
  const auto alpha = [&](float x) { return encode_srgb_alpha(x, tables, profile); };
  // The software drivers' codes do not rise monotonically, so no table can give them all.
  EXPECT_GE(stores_matched("convert/srgb8", color), profile.software() ? 0.996 : 1);
  EXPECT_EQ(thresholds_matched("convert/srgb8", color), 1);
  EXPECT_EQ(stores_matched("convert/srgb8_alpha", alpha), 1);
  EXPECT_EQ(thresholds_matched("convert/srgb8_alpha", alpha), 1);
  EXPECT_EQ(stores_matched("convert/fp16", [&](float x) { return encode_half(x, profile); }), 1);
}

TEST_P(DeviceVectors, WholeTexelsArePackedAsTheDeviceDoes) {
  const std::string name = "convert/gbuffer";
  const auto inputs = input<std::array<Rgba<float>, 4>>(name);
  const auto normals = output<Int>(name, "target0");
  const auto colors = output<Int>(name, "target1");
  const auto bytes = output<std::uint8_t>(name, "target2");
  const auto halves = output<std::array<Int, 2>>(name, "target3");
  Tally srgb;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    ASSERT_EQ(pack_rgb10a2(inputs[i][0], profile), normals[i]);
    srgb.add(pack_rgba8_srgb(inputs[i][1], srgb_tables(profile), profile) == colors[i]);
    ASSERT_EQ(encode_unorm<8>(inputs[i][2].r, profile), bytes[i]);
    ASSERT_EQ(pack_rgba16f(inputs[i][3], profile), halves[i]);
  }
  // Four channels, each of which the driver's own table gets right 99.84% of the time.
  EXPECT_GE(srgb.share(name), profile.device == Device::lavapipe ? 1 - 4 * 0.0016 : 1);
}

TEST_P(DeviceVectors, EveryDecodeIsTheDevices) {
  const auto check = [&]<class Texel>(const std::string& name, Texel /*type*/, auto decode) {
    const auto texels = input<Texel>(name, "texels");
    const auto results = output<decltype(decode(0))>(name);
    ASSERT_GE(texels.size(), 256);
    for (std::size_t i = 0; i < texels.size(); ++i) {
      ASSERT_EQ(decode(texels[i]), results[i]) << name;
    }
  };
  const auto parts = [](const Rgba<float>& c) { return std::array{c.r, c.g, c.b, c.a}; };
  const auto sixteen = [&](Int code) { return decode_unorm<16>(code, profile); };
  check("decode/unorm8", std::uint8_t{}, [&](Int code) { return decode_unorm<8>(code, profile); });
  check("decode/srgb8", Int{},
        [&](Int word) { return parts(unpack_rgba8_srgb(word, srgb_tables(profile), profile)); });
  check("decode/unorm10", Int{}, [&](Int word) { return parts(unpack_rgb10a2(word, profile)); });
  check("decode/unorm16", std::uint16_t{}, sixteen);
  check("decode/d16", std::uint16_t{}, sixteen);
}

TEST_P(DeviceVectors, BilinearAndTrilinearReadsAreTheDevices) {
  const std::vector<std::string> names = names_with("linear");
  EXPECT_EQ(names.size(), 18);
  for (const std::string& name : names) {
    const Texture texture = texture_of(name);
    const auto inputs = input<float>(name);
    const auto results = output<Rgba<float>>(name);
    const std::size_t stride = inputs.size() / results.size();
    Tally tally;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const float* const at = &inputs[i * stride];
      const Rgba<Lanes> c =
          sample_level(texture, Vec2<Lanes>{at[0], at[1]}, stride == 3 ? at[2] : 0.0F, profile);
      const auto [r, g, b, a] = results[i];
      for (const bool same : {c.r[0] == r, c.g[0] == g, c.b[0] == b, c.a[0] == a}) tally.add(same);
    }
    const bool inexact = profile.device == Device::nvidia && name == "texture/trilinear_srgb8";
    EXPECT_GE(tally.share(name), inexact ? 0.9998 : 1) << name;
  }
}

TEST_P(DeviceVectors, EveryShadowComparisonIsTheDevices) {
  for (const char* const name : {"texture/pcf_d16", "texture/pcf_d16_reference"}) {
    const Image depths = levels_of(name).front();
    const auto inputs = input<Vec3f>(name);
    const auto results = output<float>(name);
    ASSERT_GT(inputs.size(), 1000);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const auto [u, v, reference] = inputs[i];
      ASSERT_EQ(sample_compare(depths, sampler_of(name), Vec2<Lanes>{u, v}, reference, profile)[0],
                results[i]);
    }
  }
}

TEST_P(DeviceVectors, LevelsOfDetailAreTheDevices) {
  // Each level holds its own number.
  const Texture texture = texture_of("texture/lod_explicit");
  const auto given = input<float>("texture/lod_explicit");
  const auto taken = output<float>("texture/lod_explicit");
  for (std::size_t i = 0; i < given.size(); ++i) {
    ASSERT_EQ(sample_level(texture, Vec2<Lanes>{0.5F, 0.5F}, given[i], profile).r[0], taken[i]);
  }

  const auto expect = [&](const Vec2<Lanes>& uv, float level) {
    EXPECT_EQ(sample(texture, uv, profile).r[0], level);
  };
  const auto gradients = input<Vec4f>("texture/lod_grad");
  const auto by_gradient = output<float>("texture/lod_grad");
  for (std::size_t i = 0; i < gradients.size(); ++i) {
    const Vec4f& g = gradients[i];
    expect({{0, g.x, g.z, 0}, {0, g.y, g.w, 0}}, by_gradient[i]);
  }
  const auto uvs = input<Vec2f>("texture/lod_implicit");
  const auto by_quad = output<Vec3f>("texture/lod_implicit");
  for_each_quad(uvs.size(), [&](Quad<std::size_t> at) {
    expect({each_lane([&](std::size_t i) { return uvs[i].x; }, at),
            each_lane([&](std::size_t i) { return uvs[i].y; }, at)},
           by_quad[at[0]].x);
  });
}

TEST_P(DeviceVectors, EveryDerivativeIsTheDevices) {
  for (const auto& [name, choice] :
       {std::pair{"texture/derivative_default", DerivativeChoice::device},
        {"texture/derivative_coarse", DerivativeChoice::coarse},
        {"texture/derivative_fine", DerivativeChoice::fine}}) {
    const auto values = input<float>(name);
    const auto results = output<Vec2f>(name);
    const Derivatives kind = derivatives_on(profile, choice);
    ASSERT_GT(values.size(), 1000);
    for_each_quad(values.size(), [&](Quad<std::size_t> at) {
      const Lanes v = each_lane([&](std::size_t i) { return values[i]; }, at);
      for (int lane = 0; lane < 4; ++lane) {
        ASSERT_EQ(ddx(v, kind)[lane], results[at[lane]].x);
        ASSERT_EQ(ddy(v, kind)[lane], results[at[lane]].y);
      }
    });
  }
}

TEST_F(GpuVectors, EveryReciprocalIsNvidias) {
  const Json capture = cases()["alu/reciprocal"];
  const auto inputs = load<Vec2f>(capture["inputs"]["input"]);
  const auto results = load<float>(capture["outputs"]["nvidia"]["result"]);
  ASSERT_GT(inputs.size(), 1000);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    ASSERT_EQ(nvidia_reciprocal(inputs[i].y), results[i]);
  }
}

INSTANTIATE_TEST_SUITE_P(, DeviceVectors, measured_devices(), parameter_as_name);

}  // namespace
}  // namespace assay::test
