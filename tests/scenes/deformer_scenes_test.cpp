// What must hold for every deformer, on the scenes that show them.
#include "tests/support/deforming.hpp"

namespace assay::test {
namespace {

class DeformerScenes : public Scenes, public ::testing::WithParamInterface<std::string> {
 protected:
  DeformerScenes() {
    options.size = {243, 135};
    options.frames = {5, 5};
  }

  const fs::path input = scene_file(GetParam());
};

/// x and y from 0 to 1 across the picture, and clip w.
Vec3d on_screen(const Camera& camera, const Vec3d& p) {
  const Matrix m = to_doubles(camera.world_to_still_clip);
  const auto row = [&](int i) {
    return m.rows[i][0] * p.x + m.rows[i][1] * p.y + m.rows[i][2] * p.z + m.rows[i][3];
  };
  return {(row(0) / row(3) + 1) / 2, (row(1) / row(3) + 1) / 2, row(3)};
}

/// In double precision, from two frames' vertices. Empty where the place is not on the triangle,
/// as on an outline, or if that is a sliver.
std::optional<Vec3d> true_motion(const Camera& camera, const Mesh& now, const Mesh& before,
                                 const Triangle& corners, const Vec3d& place) {
  std::array<Vec3d, 3> seen{};
  for (int i = 0; i < 3; ++i) seen[i] = on_screen(camera, vertex_of(now, corners[i]));
  std::array<double, 3> areas{};
  for (int i = 0; i < 3; ++i) {
    areas[i] = cross(seen[(i + 1) % 3] - place, seen[(i + 2) % 3] - place).z;
  }
  const double whole = areas[0] + areas[1] + areas[2];
  Vec3d point{0, 0, 0};
  double sum = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3d edge = (seen[i] - seen[(i + 1) % 3]) * Vec3d{1, 1, 0};
    if (areas[i] / whole < 0 || std::abs(whole) < 0.002 * length(edge)) return std::nullopt;
    point = point + vertex_of(before, corners[i]) * (areas[i] / seen[i].z);
    sum += areas[i] / seen[i].z;
  }
  return (place - on_screen(camera, point * (1 / sum))) * Vec3d{1, 1, 0};
}

/// Half a code, and a hundredth of a pixel for the snapping of vertices.
void expect_code(Int code, double motion) {
  const auto decoded = [](double at) {
    const double root = (at / 1023 - 0.498039216) * 2;
    return root * std::abs(root);
  };
  const double slack = 0.01 / 135 + 0.01 * std::abs(motion);
  EXPECT_GE(motion, decoded(code - 0.5) - slack);
  EXPECT_LE(motion, decoded(code + 0.5) + slack);
}

TEST_P(DeformerScenes, MotionIsWhereEachPointWasInTheFrameBefore) {
  const Targets targets = last_frame(input);
  Scene own = read_scene(input, {}, {});
  own.size = targets.id.size();
  const Animator animator(std::move(own));
  const Camera camera = animator.frame(5).camera;
  const auto [width, height] = targets.id.size();
  for (std::uint32_t object = 0; object < animator.scene().objects.size(); ++object) {
    const Object& keys = animator.scene().objects[object];
    SCOPED_TRACE(keys.name);
    const bool unmatched = keys.rigging.vat && keys.rigging.vat->kind == VatKind::topology;
    const Mesh now = shape_of(animator, 5, object);
    const Mesh before = shape_of(animator, unmatched ? 5 : 4, object);
    double fastest = 0;
    for (int i = 0; i < width * height && !HasFailure(); ++i) {
      const auto [y, x] = std::div(i, width);
      if (stored<std::uint32_t>(targets.id, x, y) != object) continue;
      const std::optional<Vec3d> motion =
          true_motion(camera, now, before, now.triangles.at(stored<Int>(targets.id, x, y, 1)),
                      {(x + 0.5) / width, (y + 0.5) / height, 0});
      if (!motion) continue;
      expect_code(stored<Int>(targets.motion, x, y) & 1023, motion->x);
      expect_code(stored<Int>(targets.motion, x, y) >> 10 & 1023, motion->y);
      fastest = std::max(fastest, length(*motion));
    }
    // So that the comparison was not of zeros alone.
    if (greatest_gap(now, before) > 0.01) {
      EXPECT_GT(fastest, 0.001);
    }
  }
}

TEST_P(DeformerScenes, ShadowsAndTheGbufferAreThoseOfTheDeformedMeshes) {
  const Animator animator(read_scene(input, std::array{std::string("/size=[96, 64]")}, {}));
  Frame frame = animator.frame(5);
  const Workers workers(2);
  Renderer renderer(workers, available_isas().back(), neutral_profile);
  std::erase_if(frame.draws, [](const Draw& draw) { return draw.hull; });
  renderer.render(frame, {Stage::gbuffer});
  const auto deformed = hashes(renderer.targets());
  for (Draw& draw : frame.draws) {
    Draw still = draw;
    still.mesh = std::make_shared<const Mesh>(deform_alone(draw));
    still.pose = {};
    still.previous_pose.reset();
    still.previous_mesh.reset();
    draw = up_to(still, Deformer::place);
  }
  renderer.render(frame, {Stage::gbuffer});
  for (const char* const target :
       {"shadow.scene", "shadow.character", "gbuffer.depth", "gbuffer.id"}) {
    EXPECT_EQ(hashes(renderer.targets()).at(target), deformed.at(target)) << target;
  }
}

TEST_P(DeformerScenes, ABundleHoldsTheWholeFrame) {
  options.frames = {1, 1};
  export_bundle(input, files / "bundle", options);
  EXPECT_EQ(hashes(last_frame(files / "bundle")), hashes(last_frame(input)));
}

INSTANTIATE_TEST_SUITE_P(, DeformerScenes, deformer_scenes, scene_as_name);

}  // namespace
}  // namespace assay::test
