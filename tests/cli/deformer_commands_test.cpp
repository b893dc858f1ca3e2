// What `bake`, `pixel` and `bench` say of deformers.
#include "tests/cli/shell.hpp"
#include "tests/support/deforming.hpp"
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

class DeformerCommands : public Cli {
 protected:
  /// The wall comes 0.25 nearer in its second frame.
  DeformerCommands() {
    for (const int frame : {0, 1}) {
      files.write(fmt::format("{}.obj", frame),
                  sheet_obj(1, [=](double, double) { return frame / 4.0; }));
    }
  }
};

TEST_F(DeformerCommands, BakersPrintWhatTheyMadeAndRefuseBadFlags) {
  ASSERT_EQ(shell("assay bake vat 0.obj 1.obj -o baked --bits 8 --json"), 0) << err;
  EXPECT_EQ(parse_json(out)["size"], Json({4, 2}));
  EXPECT_EQ(parse_json(out)["loss"]["greatest"], 0);
  ASSERT_EQ(shell("assay bake clip 0.obj 0.obj 1.obj -o take.clip"), 0) << err;
  EXPECT_THAT(out, HasSubstr("take.clip: 2 frames of 4 vertices"));
  EXPECT_EQ(shell("assay bake vat 0.obj 1.obj -o baked --kind cloth"), 2);
  EXPECT_THAT(err, AllOf(HasSubstr("--kind"), HasSubstr("cloth")));
  EXPECT_EQ(shell("assay bake clip 0.obj 1.obj --fit -o take.clip"), 2);
  EXPECT_THAT(err, HasSubstr("0.obj: has no blend shapes"));
}

TEST_F(DeformerCommands, ATraceSaysHowFarEachMovedTheTriangle) {
  ASSERT_EQ(shell("assay bake clip 0.obj 0.obj 1.obj -o take.clip"), 0) << err;
  files.write_image("ground.png", paint(Format::rgba8, {1, 1}, [](int, int) {
                      return Rgba<float>{1, 1, 1, 1};
                    }));
  const fs::path input = scene(R"("frames": 2, "objects": [{"mesh": "0.obj",
      "captures": [{"file": "take.clip"}], "entry": {"from": [0.5, 0, 0], "start": 9},
      "jaw": {"forward": 1}, "height_map": {"texture": "ground.png", "height": 0.125}}])");
  const FrameTrace trace = trace_pixel(input, {{16, 16}}, options).front();
  const std::vector<TraceNode>& fragment = stage_in(trace, "gbuffer").front().children;
  std::vector<std::pair<std::string, Vec3f>> moves;
  for (const TraceNode& node : node_in(fragment, NodeKind::group, "deformers").children) {
    moves.emplace_back(node.name, Vec3f{node.value.at(0), node.value.at(1), node.value.at(2)});
  }
  using testing::Pair;
  EXPECT_THAT(moves, ElementsAre(Pair("moved_by_capture", is_at({0, 0, 0.25})),
                                 Pair("moved_by_entry", is_at({0.5, 0, 0})),
                                 Pair("moved_by_jaw", is_at({0, 0, 1})),
                                 Pair("moved_by_height_map", is_at({0, 0.125, 0}))));
  ASSERT_EQ(shell("assay pixel scene.json 16 16"), 0);
  EXPECT_THAT(out, HasSubstr("moved_by_capture"));
}

TEST_F(DeformerCommands, BenchNamesEachThatASceneUses) {
  const std::map<std::string, std::vector<std::string>> expected{
      {"vat", {"height_map", "hull", "place", "vat"}},
      {"dynamic-bones", {"card", "entry", "place", "skin", "springs", "wind_field"}},
      {"sway", {"place", "sway"}},
      {"captured-face", {"attach", "capture", "jaw", "morph", "place", "rig", "skin"}}};
  for (const auto& [name, deformers] : expected) {
    ASSERT_EQ(shell(fmt::format("assay bench '{}' --size 32x32 --frame 1 --repeats 1 --json",
                                scene_file(name).string())),
              0)
        << err;
    const Json costs = parse_json(out).at("deformers");
    std::vector<std::string> found;
    for (const auto& entry : costs.items()) found.push_back(entry.key());
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(deformers));
  }
}

}  // namespace
}  // namespace assay::test
