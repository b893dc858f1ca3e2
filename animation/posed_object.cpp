#include "animation/posed_object.hpp"

#include <algorithm>
#include <numbers>

#include "animation/expressions.hpp"
#include "animation/sway.hpp"
#include "core/rotation.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

void place_part(const Model& model, const Part& part, std::span<const Matrix> matrices,
                const Matrix& to_world, Pose& pose) {
  pose.joints.clear();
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
}

void add_parts(const Model& model, std::span<const Node> nodes, PosedObject& posed) {
  posed.matrices = node_matrices(model, nodes);
  for (const Part& part : model.parts) {
    Draw& draw = posed.parts.emplace_back();
    draw.mesh = part.mesh;
    draw.pose.morph_weights = nodes[part.node].morph_weights;
    draw.pose.morph_weights.resize(part.mesh->morph_targets.size());
    place_part(model, part, posed.matrices, posed.to_world, draw.pose);
  }
}

class ObjectPoser {
 public:
  ObjectPoser(const Scene& scene, std::size_t index, const Moment& moment)
      : scene_(scene),
        index_(index),
        object_(scene.objects[index]),
        model_(*object_.model),
        moment_(moment),
        skeleton_(skeleton_at(object_, moment.frame, scene.frame_rate)) {}

  PosedObject pose() {
    posed_.placement = std::make_shared<const Placement>(skeleton_.placement);
    posed_.to_world = skeleton_.to_world;
    const Placement& keys = *posed_.placement;
    run(!keys.captures.empty(), "capture",
        [&] { posed_.captures = read_captures(object_, keys, moment_.frame, scene_.frame_rate); });
    set_expressions(keys);
    add_parts(model_, skeleton_.nodes, posed_);
    if (keys.vat) set_rows(*keys.vat);
    if (object_.head) {
      posed_.head_turn = posed_.matrices[*object_.head] *
                         inverse(node_matrices(model_, model_.nodes)[*object_.head]);
    }

    const auto has_deltas = [](const CapturePlayback& own) {
      return own.play == CaptureMode::deltas;
    };
    run(std::ranges::any_of(keys.captures, has_deltas), "capture", [&] { play_deltas(); });
    run(keys.sway.has_value(), "sway", [&] { sway(*keys.sway); });
    move(object_.fittings.entry && moment_.entries, "entry",
         [&] { posed_.to_world = entry_at(object_, seconds()) * posed_.to_world; });
    move(keys.jaw.has_value(), "jaw", [&] { move_jaw(*keys.jaw); });
    if (moment_.simulated == nullptr) return std::move(posed_);
    const SimulationState::OfObject& from = moment_.simulated->from.objects[index_];
    const SimulationState::OfObject& to = moment_.simulated->to.objects[index_];
    move(!object_.rigging.chains.empty(), "springs", [&] {
      turns_ = spring_turns(object_, from.springs, to.springs, moment_.simulated->share);
    });
    move(!from.cards.empty(), "card", [&] { turn_cards(from.cards, to.cards); });
    return std::move(posed_);
  }

 private:
  [[nodiscard]] double seconds() const {
    return moment_.frame / static_cast<double>(scene_.frame_rate);
  }

  void run(bool wanted, std::string_view deformer, const auto& work) {
    if (wanted) timed(moment_.costs, deformer, work);
  }

  /// For a deformer that moves the object or its nodes.
  void move(bool wanted, std::string_view deformer, const auto& work) {
    run(wanted, deformer, [&] {
      work();
      posed_.matrices =
          node_matrices(model_, skeleton_.nodes, [&](std::size_t node, Matrix& matrix) {
            if (node == object_.rigging.jaw_node) matrix = jaw_ * matrix;
            if (turns_.contains(node)) matrix = matrix * turns_.at(node);
            if (cards_.contains(node)) {
              matrix = matrix * card_turn(posed_.to_world * matrix, cards_.at(node));
            }
          });
      repose_parts(model_, deformer, posed_);
    });
  }

  void set_expressions(const Placement& keys) {
    std::vector<float>& weights = posed_.expression_weights;
    weights = effective_weights(model_, keys.expressions.weights);
    add_fitted(posed_.captures, CaptureMode::fitted, weights);
    run(keys.controls.rig != nullptr, "rig", [&] {
      std::vector<double>& values = posed_.rig_values;
      values.assign(keys.controls.values.begin(), keys.controls.values.end());
      for (const Rig::Shape& shape : keys.controls.rig->shapes) {
        weights[shape.expression] += static_cast<float>(shape.weight(values));
      }
      // Where deltas move the skin, the weights that were fitted to them still wrinkle it.
      std::vector<float> seen = weights;
      add_fitted(posed_.captures, CaptureMode::deltas, seen);
      values.insert(values.end(), seen.begin(), seen.end());
    });
    express(model_, weights, skeleton_.nodes);
  }

  void set_rows(const VatPlayback& keys) {
    for (Draw& part : posed_.parts) {
      part.vat = object_.rigging.vat;
      part.pose.vat_blend = keys.blend;
      for (std::size_t i = 0; i < keys.clips.size(); ++i) {
        const VatFile& file = object_.rigging.vat_files[i];
        part.pose.vat_rows.push_back(file.rows_at(playback_frame(
            keys.clips[i], file.frames, file.frame_rate, moment_.frame, scene_.frame_rate)));
      }
    }
  }

  static void replace_mesh(std::string_view deformer, Mesh mesh, Draw& part) {
    part.trail.push_back({deformer, true, part.mesh, part.pose, part.vat});
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
  }

  void play_deltas() {
    std::size_t first = 0;
    for (Draw& part : posed_.parts) {
      replace_mesh("capture", add_deltas(posed_.captures, first, *part.mesh), part);
      first += part.mesh->positions.size();
    }
  }

  void sway(const Sway& keys) {
    const SwayMoment now{keys, moment_.wind, seconds(), posed_.to_world};
    const std::vector<Matrix> rest = node_matrices(model_, model_.nodes);
    for (std::size_t i = 0; i < model_.parts.size(); ++i) {
      const Part& part = model_.parts[i];
      const bool leaves =
          !keys.leaves ||
          std::ranges::count(*keys.leaves, model_.material_names[part.material]) > 0;
      replace_mesh("sway",
                   swayed(*posed_.parts[i].mesh,
                          part.skin ? rest_matrix(model_, part, rest) : posed_.matrices[part.node],
                          leaves, now),
                   posed_.parts[i]);
    }
  }

  void move_jaw(const Jaw& keys) {
    jaw_ = translation_matrix(normalize(transform_direction(posed_.head_turn, {0, 0, 1})) *
                              static_cast<double>(keys.forward));
    if (!object_.rigging.jaw_node) posed_.to_world = posed_.to_world * jaw_;
  }

  /// About its own y, to `radians` past facing the camera.
  [[nodiscard]] Matrix card_turn(const Matrix& world, double radians) const {
    if (determinant(world) == 0) return {};
    const Vec3d eye = transform_point(inverse(world), moment_.eye);
    return rotation_between({0, 0, 1}, {eye.x, 0, eye.z}) *
           rotation_about({0, 1, 0}, radians * 180 / std::numbers::pi);
  }

  void turn_cards(std::span<const CardState> from, std::span<const CardState> to) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      const double angle = from[i].angle + (to[i].angle - from[i].angle) * moment_.simulated->share;
      if (const std::optional<std::size_t> node = object_.rigging.card_nodes[i]) {
        cards_[*node] = angle;
      } else {
        posed_.to_world = posed_.to_world * card_turn(posed_.to_world, angle);
      }
    }
  }

  const Scene& scene_;
  std::size_t index_;
  const Object& object_;
  const Model& model_;
  const Moment& moment_;
  Skeleton skeleton_;
  PosedObject posed_;
  Matrix jaw_;
  /// By node.
  std::map<std::size_t, Matrix> turns_;
  std::map<std::size_t, double> cards_;
};

}  // namespace

PosedObject pose_object(const Scene& scene, std::size_t index, const Moment& moment) {
  return ObjectPoser(scene, index, moment).pose();
}

PosedObject pose_at_rest(const Model& model, const Matrix& to_world) {
  PosedObject posed;
  posed.to_world = to_world;
  add_parts(model, model.nodes, posed);
  return posed;
}

void repose_parts(const Model& model, std::string_view deformer, PosedObject& posed) {
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    Draw& part = posed.parts[i];
    Pose before = part.pose;
    place_part(model, model.parts[i], posed.matrices, posed.to_world, part.pose);
    if (before != part.pose) {
      part.trail.push_back({deformer, false, part.mesh, std::move(before), part.vat});
    }
  }
}

Mesh deformed_part(const Model& model, const PosedObject& posed, std::size_t part,
                   const Matrix& to_space) {
  Draw draw = posed.parts[part];
  if (posed.baked) {
    draw.pose = {{}, {}, to_floats(to_space), to_floats(normal_matrix(to_space))};
  } else {
    place_part(model, model.parts[part], posed.matrices, to_space, draw.pose);
  }
  Mesh mesh = deform_alone(draw);
  mesh.uvs = draw.mesh->uvs;
  mesh.colors = draw.mesh->colors;
  // A mirroring that is now in the vertices must be in the winding too.
  if (determinant(to_doubles(draw.pose.model)) < 0) flip_winding(mesh);
  return mesh;
}

Mesh joined_parts(const Model& model, const PosedObject& posed, const Matrix& to_space,
                  std::optional<std::size_t> material) {
  Mesh whole;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const std::size_t own = model.parts[i].material;
    if (material.value_or(own) == own) {
      append_surface(deformed_part(model, posed, i, to_space), whole);
    }
  }
  return whole;
}

Mesh rest_surface(const Model& model, std::optional<std::size_t> material) {
  return joined_parts(model, pose_at_rest(model, {}), {}, material);
}

}  // namespace assay
