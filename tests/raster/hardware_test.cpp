// The rasterizer against what each device drew.
#include <cmath>

#include "core/names.hpp"
#include "tests/raster/canvas.hpp"
#include "tests/support/vectors.hpp"

namespace assay::test {
namespace {

/// How a drawing differs from the device's. Errors are 99th percentiles where both have the same
/// triangle, and are in codes for 16-bit depth.
struct Misses {
  int count = 0;
  int id = 0;
  double depth = 0;
  double varying = 0;
};

/// Interpolates between ranks, as numpy does.
double percentile_99(std::vector<double> errors) {
  if (errors.size() < 2) return errors.empty() ? 0 : errors.front();
  std::ranges::sort(errors);
  const double rank = 0.99 * static_cast<double>(errors.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(errors.at(below), errors.at(below + 1), rank - std::floor(rank));
}

class RasterVectors : public EachDevice {
 protected:
  /// Of the model that comes with the captures.
  static Misses models_misses(const std::string& name) {
    const std::string text = read_file(data("gpu-vectors/measurements.txt"));
    std::size_t at = text.find("model vs " + GetParam(), text.find(name + " ("));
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
    return compare(canvas, capture["outputs"][GetParam()]);
  }

 private:
  static Misses compare(const Canvas& canvas, const Json& device) {
    const bool d16 = canvas.depth.format() == Format::d16;
    const auto ids = load<std::uint16_t>(device["id"]);
    const auto counts = load<std::uint8_t>(device["count"]);
    const auto depths = load<float>(device["depth"]);
    const auto depth_codes = load<std::uint16_t>(device["depth"]);
    const auto varyings = load<std::array<float, 4>>(device["varying"]);
    const int stride = device["varying"]["pixel_stride"];
    const int varyings_across = device["varying"]["shape"][1];
    const int depth_stride = device["depth"]["pixel_stride"];
    const int depths_across = device["depth"]["shape"][1];
    Misses misses;
    std::vector<double> depth_errors;
    std::vector<double> varying_errors;
    for (int i = 0; i < std::ssize(ids); ++i) {
      const auto [y, x] = std::div(i, canvas.depth.size().width);
      const bool same = stored<Int>(canvas.id, x, y) == ids[i];
      misses.count += static_cast<int>(*canvas.stencil.texel(x, y) != counts[i]);
      misses.id += static_cast<int>(!same);
      if (!same || ids[i] == 0) continue;
      if (x % depth_stride == 0 && y % depth_stride == 0) {
        const int at = y / depth_stride * depths_across + x / depth_stride;
        depth_errors.push_back(
            d16 ? std::abs(stored<std::uint16_t>(canvas.depth, x, y) - depth_codes[at])
                : std::abs(wide(stored<float>(canvas.depth, x, y)) - wide(depths[at])));
      }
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

TEST_P(RasterVectors, CoverageIsTheDevicesAndErrorsAreNoWorseThanTheModels) {
  const std::vector<std::string> names = names_with("raster/");
  EXPECT_GE(names.size(), 21);
  for (const std::string& name : names) {
    const Misses model = models_misses(name);
    for (const Isa isa : available_isas()) {
      SCOPED_TRACE(fmt::format("{} on {}", name, name_of(isa)));
      const Misses ours = our_misses(capture(name), isa, profile);
      if (isa == Isa::scalar) {
        fmt::print("{:32} count {}, id {}, depth {:.2g} ({:.2g}), varying {:.2g} ({:.2g})\n", name,
                   ours.count, ours.id, ours.depth, model.depth, ours.varying, model.varying);
      }
      // NVIDIA's model is in doubles, and the profile in floats.
      const int allowance = profile.software() ? 1 : 2;
      EXPECT_LE(ours.count, model.count);
      EXPECT_LE(ours.id, model.id);
      EXPECT_LE(ours.depth, allowance * model.depth);
      EXPECT_LE(ours.varying, allowance * model.varying);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, RasterVectors, measured_devices(), parameter_as_name);

using NeutralRaster = RasterVectors;

TEST_P(NeutralRaster, CoverageIsNvidiasButForTwoCases) {
  for (const std::string& name : names_with("raster/")) {
    const Misses ours = our_misses(capture(name), available_isas().back(), neutral_profile);
    EXPECT_LE(ours.count, models_misses(name).count) << name;
    EXPECT_LE(ours.id, models_misses(name).id) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(, NeutralRaster, ::testing::Values("nvidia"), parameter_as_name);

}  // namespace
}  // namespace assay::test
