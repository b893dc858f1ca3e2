// The import of a 4D clip: repair and fitting.
#include <numeric>

#include "api/bake.hpp"
#include "bake/nnls.hpp"
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

using Depth = std::function<double(double, double)>;

class Imports : public Deforming {
 protected:
  Imports() {
    files.write_image("middle.png", paint(Format::rgba8, {8, 8}, [](int x, int y) {
                        return Rgba<float>{std::min({x, y, 7 - x, 7 - y}) > 0 ? 1.0F : 0, 0, 0, 1};
                      }));
  }

  /// Gives the model with the one frame played on it.
  Mesh imported(const Depth& model, const Depth& frame) {
    bake.model = files.write("model.obj", sheet_obj(30, model));
    bake.frames = {files.write("frame.obj", sheet_obj(30, frame))};
    bake_clip(bake, files / "take.clip", options);
    return shape_of(
        open(scene(R"("objects": [{"mesh": "model.obj", "captures": [{"file": "take.clip"}]}])")),
        0);
  }

  /// Over the vertices that are within `reach` of the middle in x and y.
  static double rms_from(const Mesh& mesh, const Depth& clean, float reach = 0.7F) {
    double sum = 0;
    double count = 0;
    for (const Vec4f& p : mesh.positions) {
      if (max(abs(p.x), abs(p.y)) > reach) continue;
      sum += std::pow(wide(p.z) - clean(wide(p.x), wide(p.y)), 2);
      ++count;
    }
    return std::sqrt(sum / count);
  }

  static double pores(double x, double y) { return 0.02 * std::sin(31 * x) * std::sin(23 * y); }

  ClipBake bake;
};

TEST_F(Imports, AFrameComesBackWithItsNormals) {
  const Depth slope = [](double x, double) { return 0.75 * x; };
  const Mesh mesh = imported([](double, double) { return 0.0; }, slope);
  EXPECT_LT(rms_from(mesh, slope, 1), 1e-7);
  EXPECT_THAT(mesh.normals, testing::Each(is_at({-0.6, 0, 0.8}, 1e-5)));
}

TEST_F(Imports, AClipFollowsTheAxesThatItsObjectDeclares) {
  bake.model = files.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  bake.frames = {files.write("frame.obj", "v 0 0 0\nv 1 0 0\nv 0 -2 1.5\n")};
  for (const char* const axes : {"gltf", "blender"}) {
    bake.axes = axes;
    bake_clip(bake, files / "take.clip", options);
    const fs::path input = scene(
        R"("objects": [{"mesh": "model.obj", "axes": "blender", "captures": [{"file": "take.clip"}]}])");
    EXPECT_THAT(shape_of(open(input), 0).positions[2], is_at({0, 1.5, 2}));
  }
}

TEST_F(Imports, DenoisingLowersTheErrorKeepsTheModelsDetailAndLeavesTheRest) {
  const Depth clean = [](double x, double y) { return pores(x, y) + 0.2 * std::cos(2 * x + y); };
  const Depth noisy = [&](double x, double y) {
    Random random(static_cast<std::uint32_t>(1000 * (x + 2) + 1e6 * (y + 2)));
    return clean(x, y) + wide(random.between(-0.02F, 0.02F));
  };
  const Mesh raw = imported(pores, noisy);
  bake.denoise = files / "middle.png";
  const Mesh denoised = imported(pores, noisy);
  report("denoised_share_of_error", rms_from(denoised, clean) / rms_from(raw, clean));
  EXPECT_LT(rms_from(denoised, clean), 0.4 * rms_from(raw, clean));
  for (std::size_t i = 0; i < raw.positions.size(); ++i) {
    if (abs(raw.positions[i].x) < 0.79F) continue;
    EXPECT_EQ(denoised.positions[i].z, raw.positions[i].z);
  }
}

TEST_F(Imports, ATransplantPutsTheModelsDetailIntoAHole) {
  const Depth whole = [](double x, double y) { return pores(x, y) + 0.5 * x - 0.2 * y + 1; };
  bake.transplant = files / "middle.png";
  const Mesh mesh = imported(pores, [&](double x, double y) {
    return std::max(std::abs(x), std::abs(y)) < 0.6 ? -3 : whole(x, y);
  });
  EXPECT_LT(rms_from(mesh, whole, 1), 1e-6);
}

TEST_F(Imports, FittingRecoversPlantedWeightsAndTheyPlayBackScaled) {
  change_mesh(R"({"blend_shapes": [{"name": "a", "positions": [0, 0, 1, 0, 0, 1, 0, 0, 0]},
      {"name": "b", "positions": [0, 0, 0, 0, 0, 1, 0, 0, 1]}]})");
  const fs::path input =
      rigged(R"("captures": [{"file": "take.clip", "play": "fitted", "fitted_scale": 0.5}])");
  bake.model = files / "rig.unity.json";
  bake.fit = true;
  bake.frames = {files.write("0.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"),
                 files.write("1.obj", "v 0 0 0.25\nv 1 0 1\nv 0 1 0.75\n"),
                 files.write("2.obj", "v 0 0 1\nv 1 0 0\nv 0 1 -1\n")};
  EXPECT_THAT(bake_clip(bake, files / "take.clip", options).shapes, ElementsAre("a", "b"));
  const ClipFile clip(files / "take.clip");
  EXPECT_THAT(clip.frame(1).weights, ElementsAre(0.25F, 0.75F));
  // Without the bound it would be 1 and -1.
  EXPECT_THAT(clip.frame(2).weights, ElementsAre(0.5F, 0));
  EXPECT_THAT(shape_of(open(input), 2).positions[1], is_at({1, 0, 0.5}));
}

TEST(NonNegativeFits, RecoverPlantedWeightsAndMeetTheConditionsOfAnOptimum) {
  Random random(9);
  std::vector<std::vector<double>> columns(24, std::vector<double>(90));
  for (std::vector<double>& column : columns) {
    for (double& value : column) value = wide(random.between(-0.3F, 1));
  }
  const NonNegativeFit fit(columns);
  for (int trial = 0; trial < 40; ++trial) {
    const bool reachable = trial % 2 == 0;
    std::vector<double> planted;
    std::vector<double> left(90);
    for (const std::vector<double>& column : columns) {
      planted.push_back(wide(max(random.between(-1, 1), reachable ? 0.0F : -0.5F)));
      for (std::size_t i = 0; i < 90; ++i) left[i] += planted.back() * column[i];
    }
    const std::vector<double> weights = fit.solve(left);
    if (reachable) {
      EXPECT_THAT(weights, testing::Pointwise(testing::DoubleNear(1e-9), planted));
    }
    for (std::size_t i = 0; i < 90 * columns.size(); ++i) {
      left[i % 90] -= weights[i / 90] * columns[i / 90][i % 90];
    }
    // No weight can lower the error by growing, nor by shrinking unless it is 0.
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const double gain = std::inner_product(left.begin(), left.end(), columns[k].begin(), 0.0);
      EXPECT_GE(weights[k], 0);
      EXPECT_LT(weights[k] > 0 ? std::abs(gain) : gain, 1e-8);
    }
  }
}

TEST_F(Imports, AFrameWithOtherVerticesIsRefusedAndTheOldClipStays) {
  imported(pores, pores);
  const auto before = files_under(files / "");
  bake.frames.push_back(files / "wall.obj");
  const auto error = [&] {
    return error_of([&] { bake_clip(bake, files / "take.clip", options); });
  };
  EXPECT_THAT(error(),
              AllOf(HasSubstr("wall.obj: has 4 vertices"), HasSubstr("model.obj has 961")));
  bake.neutral = files / "wall.obj";
  EXPECT_THAT(error(), HasSubstr("wall.obj: has no point where the model's vertex"));
  EXPECT_EQ(files_under(files / ""), before);
}

}  // namespace
}  // namespace assay::test
