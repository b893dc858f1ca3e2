// The installed interface, through the shared library.
#include <assay/gtest.hpp>
#include <cfenv>
#include <cmath>

#include "tests/support/support.hpp"

namespace assay::test {
namespace {

/// A square of side 1 that faces an orthographic camera, in which a metre is 16 of 32 pixels.
api::FrameContent library_square(const std::string& material = R"({"type": "body"})") {
  api::FrameContent content;
  content.scene = R"({"size": [32, 32], "sun": {"direction": [0, 0.6, 0.8]},
                      "materials": {"own": )" +
                  material + "}}";
  content.view = api::Object().transform;
  content.projection = {{{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -0.25F, 0.5F}, {0, 0, 0, 1}}}};
  api::Object& card = content.objects.emplace_back();
  card.name = "square";
  card.material = "own";
  card.mesh.positions = {{-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}, {-0.5F, 0.5F, 0}};
  card.mesh.normals.assign(4, {0, 0, 1});
  card.mesh.uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  card.mesh.indices = {0, 1, 2, 0, 2, 3};
  return content;
}

api::Image library_target(const api::Frame& frame, const std::string& name) {
  api::Renderer renderer;
  renderer.render(frame);
  return renderer.target(name);
}

std::string bytes_of_buffer(const api::Buffer& buffer) {
  return {static_cast<const char*>(buffer.data), buffer.bytes};
}

api::Input small_walk() {
  api::LoadOptions options;
  options.size = {48, 48};
  return api::Input(ASSAY_SOURCE_DIR "/scenes/motion.json", options);
}

TEST(Library, ABuiltSquareCoversItsPixelsAndIsTraced) {
  api::Renderer renderer;
  EXPECT_THAT(error_of([&] { std::ignore = renderer.trace(0, 0); }), HasSubstr("no frame"));
  renderer.render(api::build_frame(library_square()));
  const api::Image stencil = renderer.target("gbuffer.stencil");
  for (int i = 0; i < 32 * 32; ++i) {
    const auto [y, x] = std::div(i, 32);
    ASSERT_THAT(stencil.codes(x, y), ElementsAre(x >= 8 && x < 24 && y >= 8 && y < 24 ? 0x85 : 0));
  }
  EXPECT_EQ(renderer.target("gbuffer.depth").value(16, 16)[0], 0.5F);
  const api::TraceNode trace = renderer.trace(10, 16);
  EXPECT_NEAR(trace.find("half_lambert")->value[0], 0.4975 * 0.8 + 0.5, 1e-6);
  EXPECT_EQ(trace.find("gbuffer.category")->facts.at("code"), "5");
  EXPECT_EQ(trace.find("nothing"), nullptr);
  EXPECT_THAT(error_of([&] { std::ignore = stencil.value(32, 0); }), HasSubstr("outside 32x32"));
  EXPECT_THAT(error_of([&] { std::ignore = renderer.target("gbuffer.albeda"); }),
              HasSubstr("gbuffer.albedo"));
}

TEST(Library, ATextureInMemoryIsShownTheRightWayUp) {
  api::FrameContent content = library_square(R"({"type": "scenery", "unlit": true,
      "color_texture": {"file": "two rows", "filter": "nearest", "mip_filter": "none"}})");
  content.textures["two rows"] = {1, 2, {200, 0, 0, 255, 0, 0, 100, 255}};
  const api::Image albedo = library_target(api::build_frame(content), "gbuffer.albedo");
  EXPECT_THAT(albedo.codes(16, 10), ElementsAre(200, 0, 0, 0));
  EXPECT_THAT(albedo.codes(16, 20), ElementsAre(0, 0, 100, 0));
}

TEST(Library, MotionComesFromTheTransformTheVerticesAndTheCamera) {
  const std::array<std::function<void(api::FrameContent&)>, 3> moves{
      [](api::FrameContent& c) { c.objects[0].transform[0][3] = 0.125F; },
      [](api::FrameContent& c) { (*c.view)[0][3] = 0.125F; },
      [](api::FrameContent& c) {
        for (std::array<float, 3>& position : c.objects[0].mesh.positions) position[0] += 0.125F;
      }};
  for (const auto& move : moves) {
    api::FrameContent content = library_square();
    const api::Frame first = api::build_frame(content);
    move(content);
    content.jitter = {0.25F, -0.25F};
    const api::Frame second = api::build_frame(content, first);
    api::Renderer renderer;
    EXPECT_THAT(error_of([&] { renderer.render(second); }), HasSubstr("needs its history"));
    renderer.render(first);
    renderer.render(second);
    // Two pixels of 32 have the root 0.25, and jitter is no motion.
    const std::array<float, 4> stored = renderer.target("motion.vectors").value(16, 16);
    EXPECT_NEAR(stored[0], 0.125 + 127.0 / 255, 0.5 / 1023);
    EXPECT_NEAR(stored[1], 127.0 / 255, 0.51 / 1023);

    const Workspace folder;
    api::write_bundle({first, second}, folder / "bundle");
    EXPECT_EQ(bytes_of_buffer(
                  library_target(api::Input(folder / "bundle").frame(1), "taa.color").buffer()),
              bytes_of_buffer(renderer.target("taa.color").buffer()));
  }
}

TEST(Library, BadContentIsRefusedWithItsCause) {
  using Change = std::function<void(api::FrameContent&)>;
  for (const auto& [change, cause] : std::vector<std::pair<Change, std::string>>{
           {[](auto& c) { c.objects[0].mesh.indices[1] = 4; }, "\"square\": it has the index 4"},
           {[](auto& c) { c.objects[0].mesh.indices.pop_back(); }, "three for each triangle"},
           {[](auto& c) { c.objects[0].mesh.normals.clear(); }, "4 positions and 0 normals"},
           {[](auto& c) { c.objects[0].mesh.positions[2][1] = NAN; }, "entry 2 of its positions"},
           {[](auto& c) { c.objects[0].transform[0][0] = INFINITY; }, "transform is not finite"},
           {[](auto& c) { c.objects[0].material = "owl"; }, "did you mean \"own\""},
           {[](auto& c) { c.objects.resize(2, api::Object(c.objects[0])); }, "has its name"},
           {[](auto& c) {
              c.textures["short"] = {2, 2, {0}};
            },
            "short: has 1 bytes, and needs 16"},
           {[](auto& c) { c.scene = R"({"sise": 1})"; }, "did you mean \"size\""}}) {
    api::FrameContent content = library_square();
    change(content);
    EXPECT_THAT(error_of([&] { api::build_frame(content); }), HasSubstr(cause));
  }
}

TEST(Library, LoadedFramesComeInAnyOrderAndAnyRoundingMode) {
  const api::Input input = small_walk();
  api::Renderer renderer;
  std::vector<std::string> run;
  for (int number = 0; number <= input.last_frame(); ++number) {
    renderer.render(input.frame(number));
    run.push_back(bytes_of_buffer(renderer.target("taa.color").buffer()));
  }
  EXPECT_NE(run[3], run[2]);
  std::fesetround(FE_UPWARD);
  for (const int number : {2, 1, 3, 3}) {
    renderer.render(small_walk().frame(number));
    EXPECT_EQ(bytes_of_buffer(renderer.target("taa.color").buffer()), run[number]);
  }
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(error_of([&] { std::ignore = input.frame(4); }), HasSubstr("has the frames 0 to 3"));
}

TEST(Library, BuffersAreJudgedInTheirOwnLayout) {
  const api::Frame frame =
      api::build_frame(library_square(R"({"type": "body", "color": [1, 0.5, 0.1]})"));
  const api::Image albedo = library_target(frame, "gbuffer.albedo");
  // Blue first, from the bottom row up, and with spare bytes after each row.
  constexpr std::size_t pitch = 256;
  std::vector<std::uint8_t> bytes(pitch * 32);
  for (int i = 0; i < 32 * 32 * 4; ++i) {
    const auto [texel, channel] = std::div(i, 4);
    bytes[(31 - texel / 32) * pitch + texel % 32 * 4 + channel] =
        albedo.codes(texel % 32, texel / 32)[channel == 3 ? 3 : 2 - channel];
  }
  api::Buffer buffer{"gbuffer.albedo", bytes.data(), bytes.size(), "bgra8", pitch, true};
  api::Checker checker({"neutral"});
  const api::Verdict verdict = checker.check(frame, {buffer});
  EXPECT_TRUE(api::passes(verdict));
  EXPECT_THAT(verdict.checked, ElementsAre("gbuffer.albedo"));
  EXPECT_THAT(verdict.unchecked, Contains("final.color"));

  buffer.format = "";
  const api::Verdict swapped = checker.check(frame, {buffer});
  EXPECT_THAT(api::passes(swapped).message(),
              AllOf(HasSubstr("stage gbuffer"), HasSubstr("object square")));
  EXPECT_EQ(swapped.failures.at(0).diagnosis, "swapped_red_blue");
  EXPECT_FALSE(checker.check(frame, {}).passed());
  buffer.bytes /= 2;
  EXPECT_THAT(error_of([&] { std::ignore = checker.check(frame, {buffer}); }),
              HasSubstr("the buffer gbuffer.albedo: "));
}

TEST(Library, TheCheckerKeepsTheCandidatesHistory) {
  const api::Input input = small_walk();
  api::Renderer engine({"lavapipe"});
  api::Checker checker({"lavapipe"});
  std::vector<api::Image> images;
  const auto draw = [&](const api::Frame& frame) {
    engine.render(frame);
    std::vector<api::Buffer> buffers;
    for (const char* const name :
         {"gbuffer.depth", "gbuffer.category", "motion.vectors", "edge.color", "taa.color"}) {
      buffers.push_back(images.emplace_back(engine.target(name)).buffer());
    }
    return buffers;
  };
  checker.skip(input.frame(2), draw(input.frame(2)));
  const api::Frame frame = input.frame(3);
  std::vector<api::Buffer> buffers = draw(frame);
  EXPECT_TRUE(api::passes(checker.check(frame, buffers)));
  EXPECT_TRUE(api::passes(checker.check(frame, buffers)));
  // A TAA that keeps no history is legal only while the history is not known.
  buffers[4].data = buffers[3].data;
  EXPECT_EQ(checker.check(frame, buffers).failures.at(0).stage, "taa");
  EXPECT_TRUE(api::passes(api::Checker({"lavapipe"}).check(frame, buffers)));
}

}  // namespace
}  // namespace assay::test
