// The chain of deformers, taken apart: for traces, costs and bounds.
#pragma once

#include "pipeline/stages.hpp"

namespace assay {

/// Those that the `deform` stage runs, in order. The others arrive in a draw's mesh or pose.
enum class Deformer { place, morph, vat, skin, height_map, hull };

constexpr std::array<std::string_view, 6> names_of(Deformer /*unused*/) {
  return {"place", "morph", "vat", "skin", "height_map", "hull"};
}

bool uses(const Draw& draw, Deformer deformer);

/// The draw without the inputs of any deformer after `last`.
Draw up_to(Draw draw, Deformer last);

/// The draw's mesh in the world, with only positions, normals and triangles. It must be no hull.
Mesh deform_alone(const Draw& draw);

struct DeformedVertex {
  std::string_view deformer;
  /// In the world, after that deformer and all before it.
  Vec3f position;
  Vec3f normal;
};

/// One entry for "place", and one for each deformer that the draw uses.
std::vector<DeformedVertex> follow_vertex(const Frame& frame, const Draw& draw,
                                          const Profile& profile, std::size_t index);

/// Throws unless every texel that the draw's vertex textures are asked for is there.
void require_playable(const Draw& draw);

}  // namespace assay
