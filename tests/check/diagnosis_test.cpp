// Each usual mistake is made, and must be named.
#include "tests/check/checking.hpp"

namespace assay::test {
namespace {

class Diagnosing : public Checking {
 protected:
  Diagnosing() { use("motion", 64, 2); }

  std::string diagnosis_of(const std::string& target) {
    const std::vector<CheckFailure>& all = judge().failures;
    const auto found = std::ranges::find(all, target, &CheckFailure::target);
    return found == all.end() ? "it passed" : found->diagnosis;
  }

  void apply_curve(const std::string& target, double (*curve)(double)) {
    draw({}, {target});
    change(target, [&](int, int, const Rgba<float>& c) {
      return with_alpha(each(c.rgb(), [&](float x) { return static_cast<float>(curve(wide(x))); }),
                        c.a);
    });
  }

  /// A ball, seen by a camera that is moved by so many of its 64 pixels.
  void draw_ball(double x, double y) {
    fs::copy(source_file("scenes/assets/ball.glb"), files / "ball.glb",
             fs::copy_options::skip_existing);
    golden = scene(R"("frames": 3, "objects": [{"mesh": "ball.glb", "scale": 1.5}])");
    draw({fmt::format("/camera/projection/0/3={}", x / 32),
          fmt::format("/camera/projection/1/3={}", y / 32)},
         {"gbuffer.normal"});
  }
};

TEST_F(Diagnosing, FlippedRows) {
  draw({}, {"gbuffer.albedo"});
  const Image upright = dumped("gbuffer.albedo");
  change("gbuffer.albedo", [&](int x, int y, auto /*texel*/) { return upright.load(x, 63 - y); });
  EXPECT_EQ(diagnosis_of("gbuffer.albedo"), "flipped_rows");
}

TEST_F(Diagnosing, SwappedRedAndBlue) {
  draw({}, {"gbuffer.albedo"});
  change("gbuffer.albedo", [](int, int, auto c) { return Rgba<float>{c.b, c.g, c.r, c.a}; });
  EXPECT_EQ(diagnosis_of("gbuffer.albedo"), "swapped_red_blue");
}

TEST_F(Diagnosing, SrgbTwiceNotAtAllOrOnALinearTarget) {
  apply_curve("gbuffer.albedo", srgb_encode_oracle);
  EXPECT_EQ(diagnosis_of("gbuffer.albedo"), "srgb_twice");
  apply_curve("gbuffer.albedo", srgb_decode_oracle);
  EXPECT_EQ(diagnosis_of("gbuffer.albedo"), "srgb_missing");
  apply_curve("gbuffer.normal", srgb_encode_oracle);
  EXPECT_EQ(diagnosis_of("gbuffer.normal"), "srgb_applied");
}

TEST_F(Diagnosing, ReversedDepth) {
  draw({"/conventions/reversed_z=true"}, {"gbuffer.depth"});
  EXPECT_EQ(diagnosis_of("gbuffer.depth"), "reversed_depth");
}

TEST_F(Diagnosing, InvertedMotion) {
  draw({"/conventions/motion_y=up"}, {"motion.vectors"});
  EXPECT_EQ(diagnosis_of("motion.vectors"), "inverted_motion");
}

TEST_F(Diagnosing, NormalsDumpedAfterMotion) {
  draw({}, {"gbuffer.normal", "motion.vectors"});
  put("gbuffer.normal", dumped("motion.vectors"));
  EXPECT_EQ(diagnosis_of("gbuffer.normal"), "normals_after_motion");
}

TEST_F(Diagnosing, ALagOfOneFrame) {
  for (const char* const target : {"gbuffer.normal", "final.color"}) {
    draw();
    fs::copy(file_of(target, 1), file_of(target), fs::copy_options::overwrite_existing);
    EXPECT_EQ(diagnosis_of(target), "one_frame_lag") << target;
  }
}

TEST_F(Diagnosing, HalfAPixel) {
  draw_ball(0.5, -0.5);
  EXPECT_EQ(diagnosis_of("gbuffer.normal"), "half_pixel_offset");
  EXPECT_THAT(verdict.failures.at(0).advice, HasSubstr("(0.5, -0.5)"));
}

TEST_F(Diagnosing, JitterLeftOut) {
  options.overrides = {"/taa/jitter=true"};
  draw({"/taa/jitter=false"}, {"gbuffer.normal"});
  EXPECT_EQ(diagnosis_of("gbuffer.normal"), "jitter_offset");
}

TEST_F(Diagnosing, AnotherMistakeGetsNone) {
  draw_ball(3, 0);
  EXPECT_EQ(diagnosis_of("gbuffer.normal"), "");
  use("motion", 64, 2);
  draw({"/objects/1/material/color=[0.3, 0.5, 0.9]"});
  EXPECT_EQ(diagnosis_of("gbuffer.albedo"), "");
}

}  // namespace
}  // namespace assay::test
