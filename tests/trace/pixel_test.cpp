// What a trace says, in scenes with known answers. The camera is at z = 3, and depth is its
// distance over 8.
#include "tests/trace/traces.hpp"

namespace assay::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

std::vector<std::string> fates_in(const std::vector<TraceNode>& stage) {
  std::vector<std::string> fates;
  for (const TraceNode& node : stage) {
    if (node.kind != NodeKind::fragment) continue;
    const auto* const reason = node.fact<std::string>("reason");
    fates.push_back(fact_of<std::string>(node, "fate") + (reason != nullptr ? ": " + *reason : ""));
  }
  return fates;
}

TEST_F(Traces, EveryFragmentIsListedInOrderWithWhyItLost) {
  const FrameTrace trace = trace_of(R"("materials": {"plain": {"type": "scenery"}}, "objects": [
      {"mesh": "wall.obj", "material": "plain"},
      {"mesh": "wall.obj", "material": "plain", "position": [0, 0, 4]},
      {"mesh": "wall.obj", "material": "plain", "position": [0, 0, -6]},
      {"mesh": "wall.obj", "material": {"type": "body", "cull": "front"}},
      {"mesh": "wall.obj", "material": {"type": "body", "fade": 0.25}},
      {"mesh": "wall.obj", "material": {"type": "hair", "alpha_mode": "mask", "alpha": 0.25}},
      {"mesh": "wall.obj", "material": "plain", "position": [0, 0, -1]},
      {"mesh": "wall.obj", "material": "plain", "scale": 0.1},
      {"mesh": "wall.obj", "material": "plain", "position": [0, 0, 1], "name": "front"},
      {"mesh": "wall.obj", "material": {"type": "body", "alpha_mode": "blend"}},
      {"mesh": "wall.obj", "material": {"type": "body", "alpha_mode": "blend", "alpha": 0.5}, "position": [0, 0, 2]}])",
                                    25, 20);
  const std::vector<TraceNode>& opaque = stage_in(trace, "gbuffer");
  EXPECT_THAT(
      fates_in(opaque),
      ElementsAre("overdrawn: by front/plain, triangle 0",
                  "clipped: its depth -0.125 is past the near plane",
                  "clipped: its depth 1.125 is past the far plane", "culled: it is a front face",
                  "discarded: by dither", "discarded: by alpha",
                  "depth_test: its depth 0.5 fails against 0.375", "shown"));
  EXPECT_THAT(fates_in(stage_in(trace, "effects")),
              ElementsAre("depth_test: its depth 0.375 fails against 0.25", "shown"));
  // Row 0 and column 1 of the matrix hold 13.
  EXPECT_FLOAT_EQ(value_in(opaque.at(4).children, "dither")[0], 17 * 0.25F - 13 - 0.01F);
  EXPECT_EQ(
      fact_of<float>(node_in(opaque.at(5).children, NodeKind::branch, "alpha_test"), "margin"),
      0.25F);
  EXPECT_EQ(fact_of<std::int64_t>(opaque.at(0), "stencil_before"), 0);
  EXPECT_EQ(fact_of<std::int64_t>(opaque.at(0), "stencil_after"), stencil::scenery);
  EXPECT_THAT(value_in(opaque.back().children, "depth_before"), ElementsAre(0.375F));
  EXPECT_THAT(value_in(opaque.back().children, "depth_after"), ElementsAre(0.25F));
  EXPECT_THAT(value_in(opaque.at(1).children, "uv"),
              Pointwise(FloatNear(1e-6F), {25.5F / 32, 20.5F / 32}));
}

TEST_F(Traces, AFloorThatRunsBehindTheCameraIsClippedOnlyInFrontOfTheNearPlane) {
  const std::string floor =
      R"("camera": {"position": [0, 1, 0], "target": [0, 1, -1], "fov_y": 90, "near": 2},
      "objects": [{"mesh": "wall.obj", "rotation": [-90, 0, 0], "scale": 50}])";
  options.overrides = {"/taa/jitter=false"};
  // Row y meets the floor 16 / (y - 15.5) metres ahead.
  EXPECT_THAT(fates_in(stage_in(trace_of(floor, 9, 23), "gbuffer")), ElementsAre("shown"));
  EXPECT_THAT(fates_in(stage_in(trace_of(floor, 9, 24), "gbuffer")),
              ElementsAre(HasSubstr("past the near plane")));
  EXPECT_THAT(fates_in(stage_in(trace_of(floor, 9, 8), "gbuffer")), IsEmpty());
}

TEST_F(Traces, VerticesBarycentricsAndDerivativesAreThoseOfTheWall) {
  const FrameTrace trace =
      trace_of(R"("objects": [{"mesh": "wall.obj", "scale": 2, "position": [0, 0, 1]}])", 25, 20);
  const std::vector<TraceNode>& fragment = stage_in(trace, "gbuffer").at(0).children;
  const std::vector<float>& weights = value_in(fragment, "barycentrics");
  Vec3f point{0, 0, 0};
  for (int corner = 0; corner < 3; ++corner) {
    const std::vector<float>& rest = value_in(fragment[corner].children, "rest_position");
    const std::vector<float>& world = value_in(fragment[corner].children, "world_position");
    EXPECT_THAT(world, ElementsAre(2 * rest[0], 2 * rest[1], 1));
    point = point + Vec3f{world[0], world[1], world[2]} * weights[corner];
  }
  EXPECT_FLOAT_EQ(point.x, 25.5F / 16 - 1);
  EXPECT_FLOAT_EQ(point.y, 1 - 20.5F / 16);
  EXPECT_THAT(value_in(fragment, "ddx_uv"), Pointwise(FloatNear(1e-7F), {1.0F / 64, 0.0F}));
  EXPECT_THAT(value_in(fragment, "ddy_position"),
              Pointwise(FloatNear(1e-7F), {0.0F, -1.0F / 16, 0.0F}));
}

TEST_F(Traces, AReadNamesItsKeyItsLevelAndItsTexels) {
  files.write_image("map.png", paint(Format::rgba8, {128, 128}, [](int, int) {
                      return Rgba<float>{1, 1, 1, 1};
                    }));
  const FrameTrace trace = trace_of(R"("objects": [{"mesh": "wall.obj", "material": {"type": "eye",
      "parallax": {"amplitude": 0}, "layers": [{}, {"texture": "map.png"}]}}])",
                                    5, 9);
  const TraceNode& read = node_in(trace.stages, NodeKind::read, "layers/1/texture");
  EXPECT_THAT(value_in(read.children, "lod"), ElementsAre(2));
  ASSERT_EQ(read.children.size(), 3);
  EXPECT_EQ(fact_of<std::int64_t>(read.children[2], "level"), 2);
  EXPECT_THAT(fact_of<TraceFact::Codes>(read.children[2], "at"), ElementsAre(5, 9));
}

TEST_F(Traces, TheMarchListsThisPixelsStepsUpToItsCrossing) {
  const std::string eye = R"("objects": [{"mesh": "wall.obj", "material": {"type": "eye"}}])";
  // Head on there are four steps, and the bowl is 1 - (r / radius)^2 of the amplitude deep.
  for (const auto& [x, steps] : {std::pair{16, 4}, {26, 3}, {27, 2}, {30, 1}}) {
    const FrameTrace trace = trace_of(eye, x, 16);
    EXPECT_EQ(
        std::ranges::count(stage_in(trace, "gbuffer").at(0).children, "step", &TraceNode::name),
        steps)
        << x;
  }
}

TEST_F(Traces, TheSkyHasItsRayItsMotionAndItsClearedTargets) {
  const FrameTrace trace = trace_of(
      R"("sky": {"horizon": [0.5, 0.25, 1]}, "objects": [{"mesh": "wall.obj", "scale": 0.5}])", 0,
      0);
  EXPECT_THAT(value_in(stage_in(trace, "lighting"), "ray"), ElementsAre(0, 0, -1));
  EXPECT_THAT(value_in(stage_in(trace, "lighting"), "sky_color"),
              Pointwise(FloatNear(1e-6F), {0.5F, 0.25F, 1.0F}));
  EXPECT_THAT(value_in(stage_in(trace, "motion"), "motion"), ElementsAre(0, 0));
  EXPECT_THAT(
      fact_of<TraceFact::Codes>(node_in(trace.stages, NodeKind::kept, "gbuffer.stencil"), "code"),
      ElementsAre(0));
  EXPECT_THAT(
      fact_of<TraceFact::Codes>(node_in(trace.stages, NodeKind::store, "final.color"), "code"),
      ElementsAre(188, 137, 255, 255));
}

TEST_F(Traces, TheSensorShowsTheUpdateThatTheMaterialReadAndSocksReadNone) {
  const std::string keys =
      R"("frames": 3, "objects": [{"mesh": "wall.obj", "material": {"type": "scenery"}},
      {"mesh": "wall.obj", "scale": 0.4, "position": [0, 0, 1], "sensor": {"slot": 3}, "material": {"type": "body"}}])";
  const FrameTrace trace = trace_of(keys, 16, 16);
  const TraceNode& column = node_in(trace.stages, NodeKind::group, "color_column");
  EXPECT_EQ(fact_of<std::int64_t>(column, "slot"), 3);
  EXPECT_EQ(fact_of<std::int64_t>(column, "updated_in_frame"), 1);
  EXPECT_EQ(std::ranges::count(column.children, "probe", &TraceNode::name), 5);
  // Two steps of a tenth towards white.
  EXPECT_NEAR(node_in(column.children, NodeKind::store, "sensor.state").value[0], 0.19, 1e-4);
  EXPECT_NEAR(value_in(trace.stages, "sensor_color")[0], 0.19, 1e-4);
  options.overrides = {"/objects/1/material/type=socks"};
  EXPECT_THAT(stage_in(trace_of(keys, 16, 16), "sensor"), IsEmpty());
}

TEST_F(Traces, FollowingGoesBackAlongTheMotionAndEndsAtFrameZero) {
  // Two pixels a frame, to the right.
  const fs::path input = scene(R"("frames": 4, "objects": [{"mesh": "wall.obj", "scale": 0.5,
      "position": {"keys": [[0, [0, 0, 0]], [3, [0.375, 0, 0]]]}}])");
  const auto path = [&](int follow) {
    std::vector<std::array<int, 3>> steps;
    for (const FrameTrace& trace : trace_pixel(input, {{20, 15}, follow}, options)) {
      steps.push_back({trace.frame, trace.pixel[0], trace.pixel[1]});
    }
    return steps;
  };
  using Step = std::array<int, 3>;
  EXPECT_THAT(path(1), ElementsAre(Step{3, 20, 15}, Step{2, 18, 15}));
  EXPECT_THAT(path(9),
              ElementsAre(Step{3, 20, 15}, Step{2, 18, 15}, Step{1, 16, 15}, Step{0, 14, 15}));
}

TEST_F(Traces, TheFirstOperationToOverflowIsNamedThoughTheStoreClampsIt) {
  files.write_image("hot.exr", paint(Format::rgba32f, {1, 1}, [](int, int) {
                      return Rgba<float>{0x1p126F, 0, 0, 1};
                    }));
  const FrameTrace trace = trace_of(
      R"("materials": {"lamp": {"type": "scenery", "emission": [8, 8, 8], "emission_texture": "hot.exr"}},
      "objects": [{"name": "wall", "mesh": "wall.obj", "material": "lamp"}])",
      3, 3);
  const NonFinite first = trace.first_non_finite.value_or(NonFinite{});
  EXPECT_EQ(first.operation, "multiply(8.507059e+37, 8)");
  EXPECT_THAT(first.path, ElementsAre("gbuffer", "wall/lamp", "gbuffer.aux"));
}

TEST_F(Traces, TrianglesThatOverflowAreSaidToBeDropped) {
  files.write("vast.obj", "v 0 0 0\nv 1e35 0 0\nv 0 1e35 0\nf 1 2 3\n");
  const FrameTrace trace = trace_of(R"("objects": [{"mesh": "vast.obj", "scale": 1e6}])", 20, 3);
  EXPECT_THAT(fates_in(stage_in(trace, "gbuffer")), ElementsAre(HasSubstr("dropped")));
  EXPECT_TRUE(trace.first_non_finite);
}

TEST_F(Traces, AgainstAChangeTheFirstDifferenceIsTheFirstValueThatItReaches) {
  const fs::path input = scene(
      R"("materials": {"skin": {"type": "face"}}, "objects": [{"name": "head", "mesh": "wall.obj", "material": "skin"}])");
  const auto first_difference = [&](const std::string& change) {
    const auto [own, other] = trace_pixel_against(input, {{9, 9}}, options, {change});
    const std::vector<TraceRow> rows = align_traces(own, other);
    const auto first = std::ranges::find(rows, true, &TraceRow::differs);
    return first == rows.end() ? std::vector<std::string>() : path_to(rows, first - rows.begin());
  };
  EXPECT_THAT(first_difference("/materials/skin/steepness=50"),
              ElementsAre("gbuffer", "head/skin", "delta"));
  EXPECT_THAT(first_difference("/materials/skin/fade=0"), ElementsAre("gbuffer", "head/skin"));
  EXPECT_THAT(first_difference("/final/exposure=2"), ElementsAre("final", "exposed"));
  EXPECT_THAT(first_difference("neutral"), IsEmpty());
  EXPECT_THAT(first_difference(input.string()), IsEmpty());
}

}  // namespace
}  // namespace assay::test
