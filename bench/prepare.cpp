// assay_prepare INPUT BUNDLE WIDTH HEIGHT [/POINTER=VALUE...]
//
// Writes the third frame of a scene as a bundle for timing, with its history. Morphs and skinning
// are done already, and the opaque draws run from front to back, as an engine would sort them.

#include <algorithm>
#include <cstdio>

#include "api/run.hpp"
#include "bundle/writer.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

/// The draw's mesh after morphs and skinning, still in the model's space.
std::shared_ptr<const Mesh> posed_mesh(Draw draw, const Pose& pose) {
  draw.hull = false;
  draw.pose = {pose.morph_weights, pose.joints};
  draw.previous_pose.reset();
  Mesh mesh = deform_alone(draw);
  mesh.uvs = draw.mesh->uvs;
  mesh.colors = draw.mesh->colors;
  return std::make_shared<Mesh>(std::move(mesh));
}

void bake_deformation(Draw& draw) {
  if (draw.pose.joints.empty() && draw.pose.morph_weights.empty()) return;
  if (draw.previous_pose) {
    draw.previous_mesh = posed_mesh(draw, *draw.previous_pose);
    draw.previous_pose->joints = {};
    draw.previous_pose->morph_weights = {};
  }
  draw.mesh = posed_mesh(draw, draw.pose);
  draw.pose.joints = {};
  draw.pose.morph_weights = {};
}

float mean_depth(const Frame& frame, const Draw& draw) {
  const std::vector<Vec4f> points = deform_alone(up_to(draw, Deformer::height_map)).positions;
  float sum = 0;
  for (const Vec4f& point : points) {
    sum += dot(frame.camera.position - point.xyz(), frame.camera.back);
  }
  return sum / static_cast<float>(points.size());
}

void sort_front_to_back(Frame& frame) {
  std::vector<std::pair<float, Draw>> opaque;
  float depth = 0;
  for (const Draw& draw : frame.draws) {
    if (common(frame.materials[draw.material]).blends()) break;
    // An outline stays behind its surface, which hides most of it.
    if (!draw.hull) depth = mean_depth(frame, draw);
    opaque.emplace_back(depth, draw);
  }
  std::ranges::stable_sort(opaque, {}, &std::pair<float, Draw>::first);
  std::ranges::transform(opaque, frame.draws.begin(), &std::pair<float, Draw>::second);
}

void prepare(std::span<char*> arguments) {
  if (arguments.size() < 4) {
    fail("usage: assay_prepare INPUT BUNDLE WIDTH HEIGHT [/POINTER=VALUE...]");
  }
  Options options;
  options.size = {std::stoi(arguments[2]), std::stoi(arguments[3])};
  options.frames = {2, 2};
  options.overrides.assign(arguments.begin() + 4, arguments.end());
  BundleWriter writer(arguments[1]);
  Run(arguments[0], options).for_each_frame([&](const Frame& original, const Renderer& renderer) {
    Frame frame = original;
    frame.history = std::make_shared<History>(renderer.history());
    for (Draw& draw : frame.draws) bake_deformation(draw);
    sort_front_to_back(frame);
    writer.add_frame(frame);
  });
  writer.commit(*options.frames);
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) {
  try {
    assay::prepare({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
