// 4D clips, the control rig and the jaw.
#include "core/files.hpp"
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

Image even_color(Format format, const Rgba<float>& color) {
  return paint(format, {2, 2}, [&](int, int) { return color; });
}

class Captures : public Deforming {
 protected:
  /// At 15 frames a second, every vertex moves by `step` times the frame's number squared, and the
  /// albedo goes from black to white and back.
  fs::path write_take(const std::string& name, const Vec3f& step, std::uint32_t vertices = 3) {
    std::string bytes = encode_clip_header({vertices, 3, 15, {2, 2}, {}});
    for (const float number : {0.0F, 1.0F, 2.0F}) {
      bytes += encode_clip_frame(
          {std::vector(vertices, step * (number * number)),
           std::vector(vertices, step * number),
           {},
           even_color(Format::rgba8_srgb, with_alpha(grey(number == 1 ? 1.0F : 0), 1))});
    }
    return files.write(name, bytes);
  }

  fs::path take() { return rigged(R"("captures": [{"file": "a.clip"}])"); }
};

TEST_F(Captures, PlayBetweenTwoFramesWithTheirNormalsAndAlbedo) {
  write_take("a.clip", {0.5F, 0, 0});
  const Animator animator = open(take());
  EXPECT_THAT(shape_of(animator, 6).positions[2], is_at({0.5 * (1 + 4) / 2, 1, 0}));
  EXPECT_THAT(shape_of(animator, 6).normals[2], is_at({0.6, 0, 0.8}));
  EXPECT_THAT(shape_of(animator, 8 + 4).positions[0], is_at({0.5, 0, 0}));
  EXPECT_NEAR(common(animator.frame(1).materials.at(0)).color_texture.texture->fetch(0, 1, 1).g,
              0.25, 0.004);
}

TEST_F(Captures, TwoBlendByTheirWeights) {
  write_take("a.clip", {1, 0, 0});
  write_take("b.clip", {0, 0, 1});
  const Animator animator = open(rigged(R"("captures": [{"file": "a.clip", "weight": 0.75},
      {"file": "b.clip", "speed": 2, "weight": {"keys": [[0, 0], [16, 1]]}}])"));
  EXPECT_THAT(shape_of(animator, 4).positions[0], is_at({0.75, 0, 0.25 * 4}));
}

TEST_F(Captures, AClipThatIsCutAnywhereOrIsForAnotherMeshIsRefused) {
  const std::string whole = read_file(write_take("a.clip", {1, 0, 0}));
  for (std::size_t size = 8; size < whole.size(); ++size) {
    const fs::path cut = files.write("a.clip", whole.substr(0, size));
    EXPECT_THAT(error_of([&] { ClipFile{cut}; }), HasSubstr("a.clip: is truncated")) << size;
  }
  EXPECT_THAT(error_in(take()), HasSubstr("a.clip: is truncated: it holds 2 of its 3 frames"));
  write_take("a.clip", {1, 0, 0}, 4);
  EXPECT_THAT(error_in(take()),
              HasSubstr("a.clip: is for 4 vertices, and the object's mesh has 3"));
  write_take("a.clip", {HUGE_VALF, 0, 0});
  EXPECT_THAT(error_in(take()), HasSubstr("a.clip: frame 0: position 0 is not finite"));
}

double term(std::string_view text, double x = 0) {
  constexpr std::array<std::string_view, 2> names{"x", "jaw open"};
  return Formula(text, names)(std::array{x, 7.0});
}

TEST(RigTerms, HaveTheirKnownValues) {
  EXPECT_EQ(term("max(0, x / 2.5)", 1.25), 0.5);
  EXPECT_EQ(term("max(0, x / 2.5)", -1), 0);
  EXPECT_NEAR(term("linstep(0.2, 0.4, x)", 0.25), 0.25, 1e-15);
  EXPECT_EQ(term("linstep(0.2, 0.4, x)", 0.5), 1);
  for (const double x : {0.0, 0.25, 0.5, 1.0}) {
    EXPECT_EQ(term("hermite(0, 0, 4, -4, x)", x), 4 * x * (1 - x));
  }
  EXPECT_EQ(term(" 1 - 2 - -3 * ('jaw open' + 1) / 4 "), 5);
  EXPECT_EQ(term("clamp(abs(x), 1, 2) + min(x, 0) + smoothstep(0, 4, 1)", -3), -1 + 0.15625);
}

TEST(RigTerms, BadOnesSayWhatIsWrong) {
  const auto error = [](const std::string& text) { return error_of([&] { term(text); }); };
  EXPECT_THAT(error("max(1)"), HasSubstr("takes 2 arguments, not 1"));
  EXPECT_THAT(error("1 + "), HasSubstr("at character 5"));
  EXPECT_THAT(error("y"), HasSubstr("\"y\""));
  EXPECT_THAT(error("1 / x"), HasSubstr("is not finite"));
  EXPECT_THAT(error(std::string(100000, '(')), HasSubstr("nested past the limit"));
}

TEST_F(Deforming, ARigsControllersDriveShapesAndMaskedWrinkles) {
  change_mesh(R"({"blend_shapes": [{"name": "up", "indices": [0], "positions": [0, 0, 1]}]})");
  files.write_image("mask.png", paint(Format::rgba8, {2, 2}, [](int x, int) {
                      return Rgba<float>{0, to_float(x), 0, 1};
                    }));
  files.write_image("red.png", even_color(Format::rgba8, {1, 0, 0, 1}));
  files.write_image("dark.png", even_color(Format::rgba8, {0.2F, 0.2F, 0.2F, 1}));
  files.write("face.json", R"json({"version": 1, "controllers": {"a": [-5, 5]},
      "shapes": {"up": "max(0, a / 2.5)"}, "masks": [{"material": "default", "texture": "mask.png",
      "channel": "g", "albedo": {"texture": "red.png", "strength": "up"},
      "cavity": {"texture": "dark.png", "strength": "a / 5"},
      "normal": {"texture": "red.png", "strength": "linstep(1, 2, a)"}}]})json");
  const Animator animator = open(rigged(R"("rig": "face.json", "controls": {"a": 1.25})"));
  EXPECT_THAT(shape_of(animator, 0).positions[0], is_at({0, 0, 0.5}));
  const Body body = std::get<Body>(animator.frame(0).materials.at(0));
  const auto texel = [](const TextureSlot& slot, int x) {
    const Rgba<float> value = slot.texture->fetch(0, x, 0);
    return Vec3f{value.r, value.g, value.b};
  };
  EXPECT_THAT(texel(body.color_texture, 0), is_at({1, 1, 1}));
  EXPECT_THAT(texel(body.color_texture, 1), is_at(Vec3d{1, 0.5, 0.5} * 0.8, 0.006));
  EXPECT_THAT(texel(body.normal_map.texture, 1), is_at({0.625, 0.375, 1}, 0.003));
  EXPECT_THAT(error_in(rigged(R"("rig": "face.json", "controls": {"a": 6})")),
              HasSubstr("/controls/a"));
  EXPECT_THAT(error_in(rigged(R"("rig": "face.json", "controls": {"b": 0})")), HasSubstr("\"b\""));
}

TEST_F(Deforming, TheJawMovesForwardAsTheHeadFaces) {
  change(R"({"bones": [{"name": "head"}, {"name": "jaw", "parent": 0, "rotation": [1, 0, 0, 0]}],
      "clips": [{"tracks": [{"path": "head", "property": "rotation", "times": [0], "values": [0, 1, 0, 1]}]}]})");
  change_mesh(R"({"bone": "jaw"})");
  const fs::path input = rigged(R"("head": "head", "jaw": {"bone": "jaw", "forward": 0.25})");
  EXPECT_THAT(shape_of(open(input), 0).positions[0], is_at({0.25, 0, 0}));
}

}  // namespace
}  // namespace assay::test
