// The rasterizer against what an NVIDIA H100 drew.
#include <cmath>

#include "core/names.hpp"
#include "tests/raster/canvas.hpp"
#include "tests/support/vectors.hpp"

namespace assay::test {
namespace {

/// How a drawing differs from the hardware's. Errors are 99th percentiles where both have the same
/// triangle, and are in codes for 16-bit depth.
struct Misses {
  int count = 0;
  int id = 0;
  double depth = 0;
  double varying = 0;
};

/// Interpolates between ranks, as numpy does.
double percentile_99(std::vector<double> errors) {
  std::ranges::sort(errors);
  const double rank = 0.99 * static_cast<double>(errors.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(errors.at(below), errors.at(below + 1), rank - std::floor(rank));
}

class RasterVectors : public GpuVectors {
 protected:
  /// Of the double-precision model that comes with the captures.
  static Misses models_misses(const std::string& name) {
    const std::string text = read_file(data("gpu-vectors/measurements.txt"));
    std::size_t at = text.find("model vs nvidia", text.find(name + " ("));
    const auto after = [&](const char* part, const std::string& word) {
      at = text.find(word, text.find(part, at)) + word.size();
      return std::stod(text.substr(at, 20));
    };
    return {static_cast<int>(after("count", "count")), static_cast<int>(after("id", "id")),
            after("| depth", "p99"), after("| varying", "p99")};
  }

  static Misses our_misses(const Json& capture, Isa isa, const Profile& profile) {
    TestDraw draw{.positions = {}, .varyings = {}, .triangles = {}, .state = counting()};
    const std::array<float, 2> bias = capture.value("depth_bias", std::array<float, 2>{});
    draw.state.depth_bias = {bias[0], bias[1]};
    for (const auto& v : load<std::array<Vec4f, 6>>(capture["inputs"]["vertices"])) {
      draw.add({v[0], v[2], v[4]});
      std::ranges::copy(std::array{v[1], v[3], v[5]}, draw.varyings.end() - 3);
    }
    const bool d16 = capture["depth_format"] == "D16_UNORM";
    Canvas canvas({capture["width"], capture["height"]}, d16 ? Format::d16 : Format::d32);
    draw_on(canvas, {&draw, 1}, isa, profile);
    return compare(canvas, capture["outputs"]["nvidia"]);
  }

 private:
  static Misses compare(const Canvas& canvas, const Json& nvidia) {
    const bool d16 = canvas.depth.format() == Format::d16;
    const auto ids = load<std::uint16_t>(nvidia["id"]);
    const auto counts = load<std::uint8_t>(nvidia["count"]);
    const auto depths = load<float>(nvidia["depth"]);
    const auto depth_codes = load<std::uint16_t>(nvidia["depth"]);
    const auto varyings = load<std::array<float, 4>>(nvidia["varying"]);
    const int stride = nvidia["varying"]["pixel_stride"];
    const int varyings_across = nvidia["varying"]["shape"][1];
    Misses misses;
    std::vector<double> depth_errors;
    std::vector<double> varying_errors;
    for (int i = 0; i < std::ssize(ids); ++i) {
      const auto [y, x] = std::div(i, canvas.depth.size().width);
      const bool same = stored<Int>(canvas.id, x, y) == ids[i];
      misses.count += static_cast<int>(*canvas.stencil.texel(x, y) != counts[i]);
      misses.id += static_cast<int>(!same);
      if (!same || ids[i] == 0) continue;
      depth_errors.push_back(
          d16 ? std::abs(stored<std::uint16_t>(canvas.depth, x, y) - depth_codes[i])
              : std::abs(wide(stored<float>(canvas.depth, x, y)) - wide(depths[i])));
      for (int c = 0; c < 2 && x % stride == 0 && y % stride == 0; ++c) {
        varying_errors.push_back(
            std::abs(wide(stored<float>(canvas.varying, x, y, c)) -
                     wide(varyings[y / stride * varyings_across + x / stride][c])));
      }
    }
    misses.depth = percentile_99(depth_errors);
    misses.varying = percentile_99(varying_errors);
    return misses;
  }
};

TEST_F(RasterVectors, CoverageIsNvidiasAndErrorsAreWithinTwiceTheModels) {
  // Only the store of a 16-bit depth differs from the neutral profile.
  const Profile nvidia_stores{.unorm_rounding = UnormRounding::truncate_first};
  const Json all = cases();
  int tried = 0;
  for (const auto& entry : all.items()) {
    const std::string& name = entry.key();
    if (!name.starts_with("raster/")) continue;
    ++tried;
    const Misses model = models_misses(name);
    for (const Isa isa : available_isas()) {
      SCOPED_TRACE(fmt::format("{} on {}", name, name_of(isa)));
      const Misses ours = our_misses(entry.value(), isa, nvidia_stores);
      if (isa == Isa::scalar) {
        fmt::print("{:32} count {}, id {}, depth {:.2g} ({:.2g}), varying {:.2g} ({:.2g})\n", name,
                   ours.count, ours.id, ours.depth, model.depth, ours.varying, model.varying);
      }
      // The model is exact in all but two cases.
      EXPECT_LE(ours.count, 2 * model.count);
      EXPECT_LE(ours.id, 2 * model.id);
      EXPECT_LE(ours.depth, 2 * model.depth);
      EXPECT_LE(ours.varying, 2 * model.varying);
    }
  }
  EXPECT_GE(tried, 21);
}

TEST_F(RasterVectors, CorrectlyRoundedSixteenBitDepthIsWithinOneCodeOfNvidias) {
  for (const char* const name : {"raster/shadow_d16_odd", "raster/shadow_d16_bias_odd"}) {
    const Misses ours = our_misses(cases()[name], available_isas().back(), neutral_profile);
    EXPECT_EQ(ours.count, 0);
    EXPECT_EQ(ours.id, 0);
    EXPECT_LE(ours.depth, 1);
  }
}

}  // namespace
}  // namespace assay::test
