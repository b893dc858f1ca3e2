#include "pipeline/deformers.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

void require_texture(const VatTexture& from, int elements, const VatRows& rows) {
  if (!from.texture) fail("a clip of its vat lacks a texture");
  if (from.texture.texture->format() == Format::rgba8_srgb) fail("a vat's texture must be linear");
  const Size size = size_of(from.texture);
  const int held = VatLayout(elements, size).rows();
  if (const int row = std::max(rows.row, rows.next_row); row >= held) {
    fail("it plays row {}, and a {}x{} texture holds {} rows of {} elements", row, size.width,
         size.height, held, elements);
  }
}

void require_streams(const Vat& vat, const Mesh& mesh) {
  const auto require = [&](bool needed, std::size_t count, std::string_view name) {
    if (needed && count != mesh.positions.size()) {
      fail("a vat of the kind \"{}\" needs a mesh with {}", name_of(vat.kind), name);
    }
  };
  const bool bones = vat.kind == VatKind::bones;
  require(true, mesh.vat.elements.size(), "elements");
  require(bones, mesh.vat.weights.size(), "weights");
  require(!bones && !holds_vertices(vat.kind), mesh.vat.pivots.size(), "pivots");
  const int count = std::ranges::min_element(vat.clips, {}, &VatClip::elements)->elements;
  for (const Vec4<Int>& own : mesh.vat.elements) {
    for (const Int element : {own.x, own.y, own.z, own.w}) {
      if (element < 0 || element >= count) {
        fail("its mesh names element {}, and its vat has {}", element, count);
      }
    }
  }
}

void require_pose(const Vat& vat, const Pose& pose) {
  if (pose.vat_rows.size() != vat.clips.size()) {
    fail("its vat has {} clips, and its pose has rows for {}", vat.clips.size(),
         pose.vat_rows.size());
  }
  for (std::size_t i = 0; i < vat.clips.size(); ++i) {
    const VatClip& clip = vat.clips[i];
    if (clip.rotations.has_value() != vat.clips.front().rotations.has_value()) {
      fail("one clip of its vat has rotations, and the other has none");
    }
    for (const auto& from : {std::optional(clip.positions), clip.rotations, clip.scales}) {
      if (from) require_texture(*from, clip.elements, pose.vat_rows[i]);
    }
  }
}

}  // namespace

bool uses(const Draw& draw, Deformer deformer) {
  switch (deformer) {
    case Deformer::place: return true;
    case Deformer::morph:
      return std::ranges::any_of(draw.pose.morph_weights, [](float w) { return w != 0; });
    case Deformer::vat: return draw.vat != nullptr;
    case Deformer::skin: return !draw.pose.joints.empty();
    case Deformer::height_map: return draw.height_map.has_value();
    case Deformer::hull: break;
  }
  return draw.hull;
}

Draw up_to(Draw draw, Deformer last) {
  const auto strip = [&](Pose& pose) {
    if (last < Deformer::morph) pose.morph_weights.clear();
    if (last < Deformer::skin) pose.joints.clear();
  };
  strip(draw.pose);
  if (draw.previous_pose) strip(*draw.previous_pose);
  if (last < Deformer::vat) draw.vat.reset();
  if (last < Deformer::height_map) draw.height_map.reset();
  if (last < Deformer::hull) draw.hull = false;
  return draw;
}

Mesh deform_alone(const Draw& draw) {
  const DrawVertices own = deform_some({}, draw, neutral_profile, 0, draw.mesh->positions.size());
  Mesh mesh;
  mesh.positions.assign(own.world.begin(), own.world.end());
  mesh.normals.assign(own.normals.begin(), own.normals.end());
  mesh.triangles = draw.mesh->triangles;
  return mesh;
}

std::vector<DeformedVertex> follow_vertex(const Frame& frame, const Draw& draw,
                                          const Profile& profile, std::size_t index) {
  std::vector<DeformedVertex> path;
  const auto add = [&](std::string_view name, const Draw& state) {
    const DrawVertices one = deform_some(frame, state, profile, index, 1);
    path.push_back({name, one.world.front().xyz(), one.normals.front().xyz()});
  };
  // What the animator had in hand before step `i` of the trail.
  const auto before = [&](std::size_t i) {
    Draw state = draw;
    if (i < draw.trail.size()) {
      state.mesh = draw.trail[i].mesh;
      state.pose = draw.trail[i].pose;
      state.vat = draw.trail[i].vat;
    }
    return state;
  };

  std::size_t step = 0;
  add(name_of(Deformer::place), up_to(before(0), Deformer::place));
  for (; step < draw.trail.size() && draw.trail[step].early; ++step) {
    add(draw.trail[step].deformer, up_to(before(step + 1), Deformer::place));
  }
  const Draw posed = before(step);
  for (const Deformer own : {Deformer::morph, Deformer::vat, Deformer::skin}) {
    if (uses(posed, own)) add(name_of(own), up_to(posed, own));
  }
  for (; step < draw.trail.size(); ++step) {
    add(draw.trail[step].deformer, up_to(before(step + 1), Deformer::skin));
  }
  for (const Deformer own : {Deformer::height_map, Deformer::hull}) {
    if (uses(draw, own)) add(name_of(own), up_to(draw, own));
  }
  return path;
}

void require_playable(const Draw& draw) {
  if (draw.height_map) {
    if (!draw.height_map->texture) fail("its height_map has no texture");
    if (draw.height_map->texture.texture->format() == Format::rgba8_srgb) {
      fail("a height_map's texture must be linear");
    }
  }
  if (!draw.vat) return;
  const Vat& vat = *draw.vat;
  if (vat.clips.empty() || vat.clips.size() > 2) fail("its vat must have one clip or two");
  require_streams(vat, *draw.mesh);
  if (draw.previous_mesh) require_streams(vat, *draw.previous_mesh);
  require_pose(vat, draw.pose);
  if (draw.previous_pose) require_pose(vat, *draw.previous_pose);
}

}  // namespace assay
