#include "animation/captures.hpp"

#include "animation/skeleton.hpp"
#include "assets/axes.hpp"

namespace assay {
namespace {

/// A clip has the axes of its model's file.
ClipFrame converted(ClipFrame frame, AxisSystem axes) {
  if (axes == AxisSystem::gltf) return frame;
  const AxisChange change(axes, AxisSystem::gltf);
  for (std::vector<Vec3f>* const deltas : {&frame.positions, &frame.normals}) {
    for (Vec3f& delta : *deltas) delta = as<float>(change.vector(as<double>(delta)));
  }
  return frame;
}

}  // namespace

std::vector<CaptureShare> read_captures(const Object& object, const Placement& placement, int frame,
                                        float frame_rate) {
  std::vector<CaptureShare> shares;
  for (std::size_t i = 0; i < placement.captures.size(); ++i) {
    const CapturePlayback& keys = placement.captures[i];
    const Capture& capture = object.rigging.captures[i];
    const ClipHeader& header = capture.file.header();
    const double place =
        playback_frame(keys, static_cast<int>(header.frames), header.frame_rate, frame, frame_rate);
    const auto before = static_cast<std::uint32_t>(place);
    const auto share = static_cast<float>(place - before);
    for (const auto& [number, weight] : {std::pair(before, 1 - share), {before + 1, share}}) {
      if (weight * keys.weight > 0) {
        shares.push_back({&keys, &capture, converted(capture.file.frame(number), object.axes),
                          weight * keys.weight});
      }
    }
  }
  return shares;
}

void add_fitted(std::span<const CaptureShare> shares, CaptureMode mode, std::span<float> weights) {
  for (const CaptureShare& share : shares) {
    for (std::size_t i = 0; share.keys->play == mode && i < share.frame.weights.size(); ++i) {
      weights[share.capture->expressions[i]] +=
          share.frame.weights[i] * share.keys->fitted_scale * share.weight;
    }
  }
}

Mesh add_deltas(std::span<const CaptureShare> shares, std::size_t first, Mesh mesh) {
  for (const CaptureShare& share : shares) {
    for (std::size_t i = 0; share.keys->play == CaptureMode::deltas && i < mesh.positions.size();
         ++i) {
      mesh.positions[i] =
          with_w(mesh.positions[i].xyz() + share.frame.positions[first + i] * share.weight, 0);
      mesh.normals[i] =
          with_w(mesh.normals[i].xyz() + share.frame.normals[first + i] * share.weight, 0);
    }
  }
  return mesh;
}

}  // namespace assay
