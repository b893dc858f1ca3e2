#include "gpu/frame.hpp"

#include <algorithm>
#include <cmath>

namespace assay::gpu {
namespace {

void add_camera(Block& block, const Value& camera) {
  for (const char* key : {"world_to_clip", "world_to_still_clip", "clip_to_relative"}) {
    block.vector(camera[key].matrix());
  }
  block.vectors(camera, 3, {"position"});
  block.scalars(camera, {"view_height"});
  block.vectors(camera, 3, {"right", "up", "back"});
  block.boolean(camera["orthographic"].boolean());
}

void add_shadows(Block& block, const Value& shadows) {
  const std::vector<Value> cascades = shadows["cascades"].items(4, 4);
  std::vector<Value> views = cascades;
  views.push_back(shadows["character"]);
  for (const Value& view : views) {
    block.vector(view["world_to_clip"].matrix());
    block.scalars(view, {"normal_offset"});
  }
  for (const Value& cascade : cascades) {
    block.vectors(cascade, 3, {"centre"});
    block.scalars(cascade, {"radius"});
  }
}

std::vector<float> unit_vector(const Value& direction) {
  std::vector<float> v = direction.numbers(3);
  double squared = 0;
  for (const float part : v) squared += static_cast<double>(part) * static_cast<double>(part);
  if (squared == 0) direction.refuse("has no length");
  for (float& part : v) part = static_cast<float>(static_cast<double>(part) / std::sqrt(squared));
  return v;
}

void add_probes(Block& block, const Value& probes) {
  const std::vector<Value> columns = probes.items(0, sensor_columns);
  for (std::size_t column = 0; column < sensor_columns; ++column) {
    const std::vector<Value> rows =
        column < columns.size() ? columns[column].items(0, sensor_rows) : std::vector<Value>();
    for (const Value& probe : rows) {
      block.vectors(probe, 3, {"point"});
      block.scalars(probe, {"control"});
    }
    for (std::size_t row = rows.size(); row < sensor_rows; ++row) {
      block.vector(std::array<float, 4>{});
    }
  }
}

Block frame_block(const Bundle& bundle, const Value& root, bool has_history) {
  Block block;
  add_camera(block, root["camera"]);
  add_camera(block, root["previous_camera"]);
  add_shadows(block, root["shadows"]);
  block.vector(unit_vector(root["sun"]["direction"]));
  block.vectors(root["sun"], 3, {"color"});
  block.vectors(root["ambient"], 3, {"sky", "ground"});
  block.vectors(root["sky"], 3, {"zenith", "horizon", "ground"});
  block.vectors(root["fog"], 3, {"color"});
  block.scalars(root["fog"], {"start", "density"});
  block.scalars(root["edge"], {"threshold", "strength", "character_strength"});
  block.scalars(root["final"], {"exposure", "shoulder"});
  block.vector(root["final"].gives("tint") ? root["final"]["tint"].numbers(3)
                                           : std::vector<float>(3, 1));
  block.scalars(root, {"time"});
  const float history_weight = root["history_weight"].number();
  block.scalar(has_history ? history_weight : 0);
  block.boolean(bundle.reversed_z);
  block.boolean(bundle.motion_y_up);
  block.align(2);
  block.word(bundle.size.width);
  block.word(bundle.size.height);
  add_probes(block, root["probes"]);
  return block;
}

constexpr int most_vat_elements = 1 << 24;

Mesh read_mesh(const Bundle& bundle, const Value& keys) {
  Mesh mesh{.positions = bundle.file(keys["positions"]),
            .normals = bundle.file(keys["normals"]),
            .uvs = bundle.file_or_none(keys["uvs"]),
            .colors = bundle.file_or_none(keys["colors"]),
            .indices = bundle.file(keys["indices"])};
  for (const Value& set : keys["influences"].items()) {
    mesh.influences.push_back({bundle.file(set["joints"]), bundle.file(set["weights"])});
  }
  for (const Value& target : keys["morph_targets"].items()) {
    mesh.morph_targets.push_back(
        {bundle.file_or_none(target["positions"]), bundle.file_or_none(target["normals"])});
  }
  if (keys.gives("vat")) {
    const Value vat = keys["vat"];
    mesh.vat = {bundle.file(vat["elements"]), bundle.file_or_none(vat["weights"]),
                bundle.file_or_none(vat["pivots"])};
  }
  return mesh;
}

Pose read_pose(const Bundle& bundle, const Value& keys, const Mesh& mesh, std::size_t clips) {
  Pose pose{.joints = bundle.file_or_none(keys["joints"]),
            .model = keys["model"].matrix(),
            .normal = keys["normal"].matrix(),
            .hull_width = keys["hull_width"].number()};
  for (const Value& weight : keys["morph_weights"].items(0, mesh.morph_targets.size())) {
    pose.morph_weights.push_back(weight.number());
  }
  if (clips == 0) return pose;
  pose.vat_blend = keys["vat_blend"].number();
  std::ranges::transform(
      keys["vat_rows"].items(clips, clips), pose.vat_rows.begin(), [](const Value& rows) {
        return VatRows{rows["row"].integer(0, most_vat_elements),
                       rows["next_row"].integer(0, most_vat_elements), rows["share"].number()};
      });
  return pose;
}

VatClip read_vat_clip(const Bundle& bundle, const Value& keys) {
  const auto texture = [&](const Value& own) {
    return VatTexture{bundle.file(own["texture"]["file"]), own["low"].numbers(4),
                      own["high"].numbers(4)};
  };
  const auto if_any = [&](const char* key) {
    return keys[key].is_null() ? VatTexture{} : texture(keys[key]);
  };
  return {keys["elements"].integer(1, most_vat_elements),
          {texture(keys["positions"]), if_any("rotations"), if_any("scales")}};
}

/// Gives the number of its clips.
std::size_t read_vat(const Bundle& bundle, const Value& keys, const Frame& frame, Draw& draw) {
  constexpr std::array kinds{VatKind::vertices, VatKind::pieces, VatKind::pieces, VatKind::vertices,
                             VatKind::bones};
  draw.vat_kind =
      kinds.at(keys["kind"].choice({"soft", "particles", "rigid", "topology", "bones"}));
  for (const std::size_t mesh : {draw.mesh, draw.previous_mesh}) {
    const auto& [elements, weights, pivots] = frame.meshes[mesh].vat;
    if (elements.empty() || (draw.vat_kind == VatKind::bones && weights.empty()) ||
        (draw.vat_kind == VatKind::pieces && pivots.empty())) {
      keys.refuse("its mesh lacks a stream that this kind needs");
    }
  }
  const std::vector<Value> clips = keys["clips"].items(1, 2);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    draw.vat_clips.at(i) = read_vat_clip(bundle, clips[i]);
  }
  return clips.size();
}

HeightMap read_height_map(const Bundle& bundle, const Value& keys) {
  return {bundle.file(keys["texture"]["file"]), 1 + keys["mode"].choice({"displace", "snap"}),
          keys["origin"].numbers(3), keys["size"].numbers(2), keys["height"].number()};
}

int read_column(const Value& column) {
  return column.is_null() ? -1 : column.integer(0, sensor_columns - 1);
}

DrawState read_state(const Value& keys) {
  constexpr std::array culls{VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_NONE};
  constexpr std::array faces{VK_FRONT_FACE_COUNTER_CLOCKWISE, VK_FRONT_FACE_CLOCKWISE};
  constexpr std::array compares{VK_COMPARE_OP_LESS, VK_COMPARE_OP_LESS_OR_EQUAL,
                                VK_COMPARE_OP_GREATER, VK_COMPARE_OP_GREATER_OR_EQUAL};
  return {.in_effects = keys["stage"].choice({"gbuffer", "effects"}) == 1,
          .cull = culls.at(keys["cull"].choice({"back", "front", "none"})),
          .front_face = faces.at(keys["front_face"].choice({"counter_clockwise", "clockwise"})),
          .depth_compare = compares.at(
              keys["depth_compare"].choice({"less", "less_equal", "greater", "greater_equal"})),
          .blend = static_cast<Blend>(keys["blend"].choice({"none", "over", "add"})),
          .stencil = keys["stencil"].integer(0, 255),
          .category = keys["category"].integer(0, 255),
          .flags = keys["flags"].integer(0, 255),
          .color_column = read_column(keys["color_column"]),
          .shadow_column = read_column(keys["shadow_column"]),
          .scene_shadow = keys["scene_shadow"].boolean(),
          .character_shadow = keys["character_shadow"].boolean()};
}

Draw read_draw(const Bundle& bundle, const Value& keys, const Frame& frame) {
  const Value head = keys["head"];
  Draw draw{.place = keys.place(),
            .mesh = keys["mesh"].index(frame.meshes.size()),
            .material = keys["material"].index(frame.materials.size()),
            .object = keys["object"].uint32(),
            .first_triangle = keys["first_triangle"].uint32(),
            .hull = keys["hull"].boolean(),
            .head = {head["right"].numbers(3), head["up"].numbers(3), head["forward"].numbers(3)},
            .state = read_state(keys["state"])};
  if (draw.hull && !frame.materials[draw.material].character) {
    keys["hull"].refuse("scenery has no outline");
  }

  const Value previous_mesh = keys["previous_mesh"];
  draw.previous_mesh =
      previous_mesh.is_null() ? draw.mesh : previous_mesh.index(frame.meshes.size());
  const Mesh& mesh = frame.meshes[draw.mesh];
  const Mesh& previous = frame.meshes[draw.previous_mesh];
  if (previous.influences.size() != mesh.influences.size() ||
      previous.morph_targets.size() != mesh.morph_targets.size()) {
    previous_mesh.refuse("must have as many influences and morph targets as the mesh");
  }

  const std::size_t clips = keys.gives("vat") ? read_vat(bundle, keys["vat"], frame, draw) : 0;
  if (keys.gives("height_map")) draw.height_map = read_height_map(bundle, keys["height_map"]);
  draw.pose = read_pose(bundle, keys["pose"], mesh, clips);
  const Value previous_pose = keys["previous_pose"];
  draw.previous_pose =
      previous_pose.is_null() ? draw.pose : read_pose(bundle, previous_pose, mesh, clips);
  return draw;
}

}  // namespace

Frame read_frame(const Bundle& bundle, int number) {
  const Value root(bundle.frame_files.at(number - bundle.frames.first));
  const bool cut = root.gives("cut") && root["cut"].boolean();
  const bool has_history = !cut && (number > bundle.frames.first || !bundle.taa_color.empty());
  Frame frame{.block = frame_block(bundle, root, has_history),
              .constant_bias = root["shadows"]["constant_bias"].number(),
              .slope_bias = root["shadows"]["slope_bias"].number(),
              .initial_sensor_color = root["initial_sensor_color"].numbers(3),
              .cut = cut,
              .added = read_added_stages(bundle, root)};
  for (const Value& keys : root["materials"].items()) {
    frame.materials.push_back(read_material(bundle, keys));
  }
  for (const Value& keys : root["meshes"].items()) frame.meshes.push_back(read_mesh(bundle, keys));
  for (const Value& keys : root["draws"].items()) {
    frame.draws.push_back(read_draw(bundle, keys, frame));
  }
  return frame;
}

}  // namespace assay::gpu
