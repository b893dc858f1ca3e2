#include "animation/animator.hpp"

#include <algorithm>
#include <cmath>

#include "animation/clips.hpp"
#include "animation/expressions.hpp"
#include "animation/probes.hpp"
#include "animation/shadow_fit.hpp"
#include "animation/tracks.hpp"
#include "core/float_mode.hpp"

namespace assay {
namespace {

Matrix placement_matrix(const Placement& placement) {
  const Quaternion none{0, 0, 0, 1};
  return compose(as<double>(placement.position), none, {1, 1, 1}) *
         euler_rotation(as<double>(placement.rotation)) *
         compose({0, 0, 0}, none, as<double>(placement.scale));
}

Pose pose_part(const Model& model, const Part& part, std::span<const Node> nodes,
               std::span<const Matrix> matrices, const Matrix& to_world) {
  Pose pose;
  pose.morph_weights = nodes[part.node].morph_weights;
  pose.morph_weights.resize(part.mesh->morph_targets.size());
  if (part.skin) {
    const Skin& skin = model.skins[*part.skin];
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      pose.joints.push_back(to_floats(matrices[skin.joints[i]] * skin.inverse_binds[i]));
    }
  }
  // A skinned mesh goes where its joints take it, wherever its own node is.
  const Matrix own = part.skin ? to_world : to_world * matrices[part.node];
  pose.model = to_floats(own);
  pose.normal = to_floats(normal_matrix(own));
  if (!is_finite(pose.model) || !std::ranges::all_of(pose.joints, is_finite)) {
    fail("its transform is not finite");
  }
  return pose;
}

bool same_pose(const Pose& a, const Pose& b) {
  return a.morph_weights == b.morph_weights && a.joints == b.joints && a.model == b.model &&
         a.hull_width == b.hull_width;
}

Axes axes_of(const Matrix& matrix) {
  const auto axis = [&](const Vec3d& v) {
    return as<float>(normalize(transform_direction(matrix, v)));
  };
  return {axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1})};
}

float outline_width(const Material& material) {
  const Character* const character = part_of<Character>(material);
  return character != nullptr && !character->blends() ? character->outline.width : 0;
}

}  // namespace

/// An object at one frame.
struct Animator::Posed {
  Placement placement;
  Matrix to_world;
  std::vector<float> expression_weights;
  Axes head;
  /// One for each of the model's parts.
  std::vector<Pose> parts;
};

/// What is added up over a frame's objects.
struct Animator::Gathered {
  Box everything;
  Box characters;
  int character_count = 0;
  std::map<int, SensedCharacter> slots;
  /// Each with how far from the camera it is.
  std::vector<std::pair<Draw, double>> blended;
};

Animator::Animator(Scene scene) : scene_(std::move(scene)) {
  const DefaultFloatMode float_mode;
  for (const Object& object : scene_.objects) {
    for (const Part& part : object.model->parts) {
      mesh_bounds_.try_emplace(part.mesh.get(), *part.mesh);
    }
    if (!scene_.settings.value.camera.fit) continue;
    // Through the whole of its clips, so that the camera can stand still.
    float duration = 0;
    for (const std::size_t clip : object.clips) {
      duration = max(duration, object.model->clips[clip].duration);
    }
    const int last = to_int(min(duration * scene_.frame_rate, 1e6F));
    for (int number = 0; number <= last; number += last / 24 + 1) {
      const Posed posed = pose(object, number);
      for (std::size_t i = 0; i < posed.parts.size(); ++i) {
        subject_.add(mesh_bounds_.at(object.model->parts[i].mesh.get()).in_world(posed.parts[i]));
      }
    }
  }
}

Animator::Posed Animator::pose(const Object& object, int number) const {
  const Model& model = *object.model;
  Posed posed;
  posed.placement = at_frame(object.placement, number);
  const Placement& placement = posed.placement;
  posed.to_world = placement_matrix(placement);
  posed.expression_weights = effective_weights(model, placement.expressions.weights);

  std::vector<Node> nodes = model.nodes;
  const double time =
      static_cast<double>(placement.clip_start) +
      number * static_cast<double>(placement.clip_speed) / static_cast<double>(scene_.frame_rate);
  for (const std::size_t index : object.clips) {
    const auto duration = static_cast<double>(model.clips[index].duration);
    // The clip's own last moment is played before it starts again.
    const bool wraps = placement.loop && duration > 0 && (time < 0 || time > duration * (1 + 1e-6));
    play_clip(model.clips[index], wraps ? time - duration * std::floor(time / duration) : time,
              nodes);
  }
  express(model, posed.expression_weights, nodes);

  const std::vector<Matrix> matrices = node_matrices(model, nodes);
  const Matrix head_turn =
      object.head
          ? matrices[*object.head] * inverse(node_matrices(model, model.nodes)[*object.head])
          : Matrix{};
  posed.head = axes_of(posed.to_world * head_turn);
  within(fmt::format("object \"{}\"", object.name), [&] {
    for (const Part& part : model.parts) {
      posed.parts.push_back(pose_part(model, part, nodes, matrices, posed.to_world));
    }
  });
  return posed;
}

void Animator::add_object(std::size_t index, int previous, Frame& frame, Gathered& gathered) const {
  const Object& object = scene_.objects[index];
  const Posed now = pose(object, frame.number);
  const Posed before = pose(object, previous);

  std::map<std::size_t, std::size_t> materials;
  std::optional<int> slot;
  for (const auto& [own, in_scene] : object.materials) {
    Material material = at_frame(scene_.materials[in_scene].material, frame.number);
    express(*object.model, now.expression_weights, own, material);
    animate_uvs(material, frame.time);
    if (!slot && part_of<Character>(material) != nullptr) {
      slot = now.placement.sensor.slot.value_or(gathered.character_count++);
    }
    materials[own] = frame.materials.size();
    frame.materials.push_back(std::move(material));
  }

  for (std::size_t i = 0; i < now.parts.size(); ++i) {
    const Part& part = object.model->parts[i];
    const NamedMaterial& source = scene_.materials[object.materials.at(part.material)];
    const Material& material = frame.materials[materials.at(part.material)];
    Draw draw{.object_name = object.name,
              .material_name = source.name,
              .mesh = part.mesh,
              .material = materials.at(part.material),
              .object = static_cast<std::uint32_t>(index),
              .first_triangle = part.first_triangle,
              .pose = now.parts[i],
              .previous_pose = before.parts[i],
              .head = now.head,
              .sensor_slot = slot,
              .mirrored = determinant(to_doubles(now.parts[i].model)) < 0};
    draw.pose.hull_width = outline_width(material);
    draw.previous_pose->hull_width = outline_width(at_frame(source.material, previous));
    if (same_pose(draw.pose, *draw.previous_pose)) draw.previous_pose.reset();

    const Box bounds = mesh_bounds_.at(part.mesh.get()).in_world(draw.pose);
    gathered.everything.add(bounds);
    if (slot && part_of<Character>(material) != nullptr) {
      gathered.characters.add(bounds);
      gathered.slots.try_emplace(*slot, SensedCharacter{now.placement.sensor, now.to_world, {}})
          .first->second.bounds.add(bounds);
    }
    if (common(material).blends()) {
      gathered.blended.emplace_back(draw,
                                    length(bounds.centre() - as<double>(frame.camera.position)));
      continue;
    }
    frame.draws.push_back(draw);
    draw.hull = true;
    if (draw.pose.hull_width > 0) frame.draws.push_back(draw);
  }
}

Camera Animator::camera(int number, Vec2<double> jitter) const {
  const Lens lens = resolve_camera(at_frame(scene_.settings, number).camera, scene_, subject_);
  return make_camera(lens.view, lens.projection, scene_.conventions, scene_.size, jitter);
}

Frame Animator::frame(int number, std::optional<Vec2<double>> jitter) const {
  const DefaultFloatMode float_mode;
  const Settings settings = at_frame(scene_.settings, number);
  const Vec3d sun = normalize(as<double>(settings.lighting.sun.direction));
  if (length(sun) == 0) fail("/sun/direction: must not be zero");
  int first_of_shot = 0;
  for (const int cut : settings.camera.cuts) {
    first_of_shot = cut <= number ? std::max(first_of_shot, cut) : first_of_shot;
  }
  const int previous = std::max(number - 1, first_of_shot);

  Frame frame;
  frame.number = number;
  frame.time = to_float(number) / scene_.frame_rate;
  frame.size = scene_.size;
  frame.conventions = scene_.conventions;
  frame.camera =
      camera(number, jitter.value_or(settings.taa.jitter ? jitter_at(number) : Vec2<double>{0, 0}));
  frame.previous_camera = camera(previous);
  frame.lighting = settings.lighting;
  frame.initial_sensor_color = settings.sensor.initial_color;
  frame.edge = settings.edge;
  frame.final = settings.final;
  frame.stages = settings.stages;
  // A shot's first frames are averaged evenly, so that the very first does not linger.
  const float earlier = to_float(number - first_of_shot);
  frame.history_weight = min(settings.taa.history_weight, earlier / (earlier + 1));

  Gathered gathered;
  for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
    add_object(index, previous, frame, gathered);
  }
  std::ranges::stable_sort(gathered.blended, {}, [&](const std::pair<Draw, double>& entry) {
    return std::pair(common(frame.materials[entry.first.material]).order, -entry.second);
  });
  for (auto& [draw, distance] : gathered.blended) frame.draws.push_back(std::move(draw));

  frame.shadows =
      fit_shadows(settings.shadows, camera(number), sun, gathered.everything, gathered.characters);
  for (const auto& [slot, character] : gathered.slots) {
    if (slot < shadow_columns) place_probes(character, slot, sun, frame);
  }
  return frame;
}

}  // namespace assay
