#include "core/codes.hpp"

#include <cmath>

#include "tests/support/support.hpp"

namespace assay::test {
namespace {

/// The nearest float to `x`, and the two on each side of it.
std::array<float, 5> floats_around(double x) {
  const Int bits = to_bits(static_cast<float>(x));
  return {from_bits(bits - 2), from_bits(bits - 1), from_bits(bits), from_bits(bits + 1),
          from_bits(bits + 2)};
}

template <int Bits>
void check_unorm() {
  constexpr int top = (1 << Bits) - 1;
  for (int code = 0; code <= top; ++code) {
    ASSERT_EQ(decode_unorm<Bits>(code), static_cast<float>(static_cast<double>(code) / top));
    ASSERT_EQ(encode_unorm<Bits>(decode_unorm<Bits>(code), neutral_profile), code);
    for (const float x : floats_around((code + 0.5) / top)) {
      // The product is exact in a double.
      ASSERT_EQ(encode_unorm<Bits>(x, neutral_profile),
                std::min<double>(std::floor(wide(x) * top + 0.5), top))
          << Bits << " bits, " << x;
    }
  }
}

TEST(Codes, EveryUnormCodeRoundTripsAndEveryBoundaryIsCorrectlyRounded) {
  check_unorm<2>();
  check_unorm<5>();
  check_unorm<6>();
  check_unorm<8>();
  check_unorm<10>();
  check_unorm<16>();
}

TEST(Codes, UnormAndSrgbClampAndStoreNanAsZero) {
  for (const auto& [x, code] : {std::pair{-1.0F, 0},
                                {-0.0F, 0},
                                {2.0F, 255},
                                {infinity, 255},
                                {-infinity, 0},
                                {std::nanf(""), 0}}) {
    EXPECT_EQ(encode_unorm<8>(x, neutral_profile), code);
    EXPECT_EQ(encode_srgb(x, srgb_tables()), code);
  }
}

TEST(Codes, EverySrgbCodeRoundTripsAndEveryBoundaryIsCorrectlyRounded) {
  const SrgbTables& tables = srgb_tables();
  for (int code = 0; code < 256; ++code) {
    ASSERT_EQ(decode_srgb(code, tables), static_cast<float>(srgb_decode_oracle(code / 255.0)));
    ASSERT_EQ(encode_srgb(decode_srgb(code, tables), tables), code);
    const double boundary = srgb_decode_oracle((code + 0.5) / 255);
    for (const float x : floats_around(boundary)) {
      ASSERT_EQ(encode_srgb(x, tables), std::min(wide(x) < boundary ? code : code + 1, 255));
    }
  }
}

double half_oracle(int code) {
  const int exponent = code >> 10;
  return exponent == 0 ? std::ldexp(code, -24) : std::ldexp(1024 + code % 1024, exponent - 25);
}

TEST(Codes, EveryHalfRoundTripsAndTiesGoToEven) {
  for (int code = 0; code < 0x7C00; ++code) {
    ASSERT_EQ(wide(decode_half(code)), half_oracle(code));
    ASSERT_EQ(encode_half(decode_half(code)), code);
    ASSERT_EQ(encode_half(decode_half(code | 0x8000)), code | 0x8000);
    const auto around = floats_around((half_oracle(code) + half_oracle(code + 1)) / 2);
    ASSERT_EQ(encode_half(around[1]), code);
    ASSERT_EQ(encode_half(around[2]), code + code % 2);
    ASSERT_EQ(encode_half(around[3]), code + 1);
  }
  EXPECT_EQ(encode_half(-1e30F), 0xFC00);
  EXPECT_EQ(decode_half(0x7C00), infinity);
  EXPECT_EQ(encode_half(-std::nanf("")), 0x7E00);
  EXPECT_TRUE(std::isnan(decode_half(0x7C01)));
}

TEST(Codes, ChannelsLieWhereVulkanPutsThem) {
  const Rgba<float> color{1, 0, 0.2F, 1};
  EXPECT_EQ(pack_rgba8(color, neutral_profile), static_cast<Int>(0xFF3300FF));
  EXPECT_EQ(pack_rgb10a2(color, neutral_profile), 1023 | 205 << 20 | 3 << 30);
  EXPECT_EQ(pack_rgb565(color, neutral_profile), 0xF806);
  EXPECT_THAT(pack_rgba16f(Rgba<float>{1, 2, 0, 0.5F}, neutral_profile),
              ElementsAre(0x40003C00, 0x38000000));
}

}  // namespace
}  // namespace assay::test
