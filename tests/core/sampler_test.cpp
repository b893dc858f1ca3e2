#include "core/sampler.hpp"

#include <cmath>

#include "core/mips.hpp"
#include "tests/support/vectors.hpp"

namespace assay::test {
namespace {

Image noise(Format format, Size size, Random& random) {
  return paint(format, size, [&](int, int) {
    return Rgba<float>{random.between(0, 1), random.between(0, 1), 0, random.between(0, 1)};
  });
}

/// Vulkan's wrapping operation.
int wrapped(double coordinate, int size, Wrap wrap) {
  const int i = static_cast<int>(std::floor(coordinate));
  if (wrap == Wrap::clamp) return std::clamp(i, 0, size - 1);
  const int period = wrap == Wrap::repeat ? size : 2 * size;
  const int phase = (i % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

double bilinear_oracle(const Image& image, Vec2f uv, Wrap wrap) {
  const auto [width, height] = image.size();
  const double x = wide(uv.x) * width - 0.5;
  const double y = wide(uv.y) * height - 0.5;
  const auto tap = [&, w = width, h = height](int i, int j) {
    return wide(image.load(wrapped(x + i, w, wrap), wrapped(y + j, h, wrap)).r);
  };
  return std::lerp(std::lerp(tap(0, 0), tap(1, 0), x - std::floor(x)),
                   std::lerp(tap(0, 1), tap(1, 1), x - std::floor(x)), y - std::floor(y));
}

float red_at(const Texture& texture, Vec2f uv, float lod) {
  return sample_level(texture, as<Lanes>(uv), lod, neutral_profile).r[0];
}

/// Each level holds its own number.
Texture numbered_levels(const Sampler& sampler) {
  std::vector<Image> levels;
  for (int level = 0; level <= 6; ++level) {
    levels.push_back(paint(Format::rgba32f, {64 >> level, 64 >> level},
                           [&](int, int) { return with_alpha(grey(to_float(level)), 1); }));
  }
  return {levels, sampler};
}

TEST(Sampler, BilinearIsWithinItsEightBitWeightsOfTheExactFilter) {
  Random random(2);
  for (const Format format : {Format::rgba8, Format::rgba8_srgb, Format::rgba16, Format::rgba16f}) {
    for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
      const Image image = noise(format, {13, 7}, random);
      const Texture texture(image, {.wrap_u = wrap, .wrap_v = wrap});
      for (int i = 0; i < 2000; ++i) {
        const Vec2f uv{random.between(-3, 3), random.between(-3, 3)};
        ASSERT_NEAR(red_at(texture, uv, 0), bilinear_oracle(image, uv, wrap), 1.0 / 256 + 2e-5);
      }
    }
  }
}

TEST(Sampler, WeightsMoveInStepsOfA256th) {
  const Texture ramp(
      paint(Format::rgba32f, {2, 1}, [](int x, int) { return with_alpha(grey(to_float(x)), 1); }),
      {});
  const auto at = [&](float steps) { return red_at(ramp, {0.25F + steps / 512, 0.5F}, 0) * 256; };
  EXPECT_THAT((std::array{at(0), at(0.4F), at(0.6F), at(100.4F), at(256)}),
              ElementsAre(0, 0, 1, 100, 256));
}

TEST(Sampler, NearestGivesTheTexelUnderThePoint) {
  Random random(3);
  const Image image = noise(Format::rgba8, {5, 9}, random);
  for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
    const Texture texture(image, {Filter::nearest, Filter::nearest, MipFilter::none, wrap, wrap});
    for (int i = 0; i < 2000; ++i) {
      const Vec2f uv{random.between(-3, 3), random.between(-3, 3)};
      ASSERT_EQ(red_at(texture, uv, 2),
                image.load(wrapped(wide(uv.x) * 5, 5, wrap), wrapped(wide(uv.y) * 9, 9, wrap)).r);
    }
  }
}

TEST(Sampler, TheLevelIsLog2OfTheLongerGradientPlusTheBias) {
  const auto level = [](const Sampler& sampler, float across, float down) {
    const Vec2<Lanes> uv{{0, across / 64, 0, across / 64}, {0, 0, down / 64, down / 64}};
    return sample(numbered_levels(sampler), uv, neutral_profile).r[3];
  };
  EXPECT_EQ(level({}, 4, 1), 2);
  EXPECT_EQ(level({}, 1, 8), 3);
  EXPECT_EQ(level({}, 0, 0), 0);
  EXPECT_EQ(level({}, 1000, 0), 6);
  EXPECT_NEAR(level({}, 3, 1), std::log2(3.0), 1.0 / 256);
  EXPECT_EQ(level({.mip_bias = -0.5F}, 4, 4), 1.5F);
  EXPECT_EQ(level({.mip_filter = MipFilter::nearest}, 3, 1), 2);
  EXPECT_EQ(level({.mip_filter = MipFilter::none}, 8, 8), 0);
}

TEST(Sampler, CoordinatesThatAreNotFiniteReadInsideTheTexture) {
  const Texture texture = numbered_levels({.wrap_v = Wrap::mirror});
  for (const float bad : {infinity, -infinity, std::nanf(""), 3e38F}) {
    EXPECT_EQ(red_at(texture, {bad, bad}, 1), 1);
  }
  EXPECT_EQ(red_at(texture, {0, 0}, std::nanf("")), 0);
}

TEST(Sampler, ComparisonFiltersTheVerdictsAndNotTheDepths) {
  for (const Format format : {Format::d16, Format::d32}) {
    const Image depths = paint(format, {2, 1}, [](int x, int) {
      return Rgba<float>{x == 0 ? 0.2F : 0.8F, 0, 0, 1};
    });
    const Lanes shares = sample_compare(depths, {}, Vec2<Lanes>{0.375F, 0.5F},
                                        {0.1F, 0.2F, 0.21F, 0.9F}, neutral_profile);
    EXPECT_THAT(shares.lanes, ElementsAre(1, 1, 0.25F, 0));
  }
}

TEST(Mips, LevelsAverageLightAndNotCodes) {
  const std::vector<Image> chain = mip_chain(paint(Format::rgba8_srgb, {8, 2}, [](int x, int) {
    return with_alpha(grey(to_float(x % 2)), to_float(x % 2));
  }));
  ASSERT_EQ(chain.size(), 4);
  EXPECT_EQ(chain[2].size(), (Size{2, 1}));
  EXPECT_EQ(chain[3].texel(0, 0)[0], std::lround(srgb_encode_oracle(0.5) * 255));
  EXPECT_EQ(chain[3].texel(0, 0)[3], 128);
}

TEST(Mips, OddSizesKeepTheMean) {
  Random random(4);
  const std::vector<Image> chain = mip_chain(noise(Format::rgba32f, {37, 23}, random));
  double sum = 0;
  for (int i = 0; i < 37 * 23; ++i) sum += wide(chain[0].load(i % 37, i / 37).r);
  EXPECT_NEAR(chain.back().load(0, 0).r, sum / (37 * 23), 1e-6);
}

TEST(Sampler, ASquareOfComparisonsIsItsFourCorners) {
  Random random(9);
  const Image depths = noise(Format::d16, {32, 16}, random);
  const Sampler sampler{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
  for (const Profile& profile : all_profiles) {
    for (int i = 0; i < 4000; ++i) {
      const Vec2f uv{random.between(-0.1F, 1.1F), random.between(-0.1F, 1.1F)};
      const Vec2<Lanes> low{uv.x, uv.y};
      const Vec2<Lanes> high{uv.x + 1.0F / 32, uv.y + 1.0F / 16};
      // Within an ulp of a depth nearby, or anything.
      const float near = depths.load(to_int(saturate(uv.x) * 31), to_int(saturate(uv.y) * 15)).r;
      const Lanes reference =
          i % 2 == 0 ? from_bits(to_bits(near) + i % 3 - 1) : random.between(-0.2F, 1.2F);
      const auto found = sample_compare_square(depths, sampler, low, high, reference, profile);
      const auto expected = at_corners(low, high, [&](const Vec2<Lanes>& at) {
        return sample_compare(depths, sampler, at, reference, profile);
      });
      for (int corner = 0; corner < 4; ++corner) ASSERT_EQ(found[corner][0], expected[corner][0]);
    }
  }
}

TEST_F(GpuVectors, BilinearReadsAreWithinTheWeightsRoundingOfNvidias) {
  for (const char* const name :
       {"texture/bilinear_unorm8_repeat_37x23", "texture/bilinear_unorm8_clamp_64x32"}) {
    const Json capture = cases()[name];
    const Size size{capture["texture"]["width"], capture["texture"]["height"]};
    const auto texels = load<std::uint32_t>(capture["inputs"]["texels"]);
    Image image(Format::rgba8, size);
    for (int i = 0; i < size.width * size.height; ++i) {
      std::memcpy(image.texel(i % size.width, i / size.width), &texels[i], 4);
    }
    const Wrap wrap = capture["texture"]["address"] == "REPEAT" ? Wrap::repeat : Wrap::clamp;
    const Texture texture(image, {.wrap_u = wrap, .wrap_v = wrap});
    const auto inputs = load<Vec2f>(capture["inputs"]["input"]);
    const auto results = load<Vec4f>(capture["outputs"]["nvidia"]["result"]);
    ASSERT_GT(inputs.size(), 1000);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      // NVIDIA rounds the four products of the weights to 256ths too.
      ASSERT_NEAR(red_at(texture, inputs[i], 0), results[i].x, 1.5 / 256) << name;
    }
  }
}

}  // namespace
}  // namespace assay::test
