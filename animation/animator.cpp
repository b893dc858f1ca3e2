#include "animation/animator.hpp"

#include <algorithm>

#include "animation/expressions.hpp"
#include "animation/face_maps.hpp"
#include "animation/id_table.hpp"
#include "animation/probes.hpp"
#include "animation/shadow_fit.hpp"
#include "animation/tracks.hpp"
#include "core/float_mode.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

float outline_width(const Material& material) {
  const Character* const character = part_of<Character>(material);
  return character != nullptr && !character->blends() ? character->outline.width : 0;
}

std::string place_of(const Object& object) { return fmt::format("object \"{}\"", object.name); }

/// Each texture must hold the last of its rows.
void require_whole_vat(const Object& object) {
  for (const Part& part : object.model->parts) {
    Draw draw;
    draw.mesh = part.mesh;
    draw.vat = object.rigging.vat;
    for (const VatFile& file : object.rigging.vat_files) {
      draw.pose.vat_rows.push_back({file.rows() - 1, file.rows() - 1, 0});
    }
    require_playable(draw);
  }
}

bool fits_camera(const Scene& scene) {
  return scene.settings.value.camera.fit || std::ranges::any_of(scene.shots, [](const Shot& shot) {
           return shot.settings.value.camera.fit;
         });
}

void set_motion(const Draw& before, float hull_width, Draw& draw) {
  Pose pose = before.pose;
  pose.hull_width = hull_width;
  // No vertex of changing topology is in both frames, so only the whole object moves.
  const bool unmatched = draw.vat && draw.vat->kind == VatKind::topology;
  if (unmatched) pose.vat_rows = draw.pose.vat_rows;
  if (before.mesh != draw.mesh) draw.previous_mesh = before.mesh;
  if (draw.previous_mesh || pose != draw.pose) draw.previous_pose = std::move(pose);
}

}  // namespace

/// What is added up over a frame's objects.
struct Animator::Gathered {
  /// The number of the frame that motion is measured from.
  int previous;
  std::vector<PosedObject> before;
  std::vector<PosedObject> now;
  Box everything{};
  Box characters{};
  Box rippled{};
  int character_count = 0;
  std::map<int, SensedCharacter> slots{};
  /// Each with how far from the camera it is.
  std::vector<std::pair<Draw, double>> blended{};
};

Animator::Animator(Scene scene)
    : scene_(std::move(scene)),
      simulation_(scene_),
      weather_(scene_),
      id_table_(id_table(scene_.objects)) {
  const DefaultFloatMode float_mode;
  const bool fit = fits_camera(scene_);
  for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
    const Object& object = scene_.objects[index];
    for (const Part& part : object.model->parts) {
      mesh_bounds_.try_emplace(part.mesh.get(), *part.mesh);
    }
    within(place_of(object), [&] {
      if (object.rigging.vat) require_whole_vat(object);
      if (object.fittings.attach) attached_.try_emplace(index, scene_, index);
      if (Follower::is_needed(scene_, object)) {
        followers_.try_emplace(index, scene_, index);
      } else if (object.fittings.anchors) {
        fail("none of its materials follows anchors");
      }
    });
    // What is attached lies on what is fitted already.
    if (fit && !object.fittings.attach) add_to_subject(index);
  }
}

const Shot* Animator::shot_at(int number) const {
  const auto later =
      std::ranges::upper_bound(scene_.shots, static_cast<std::uint32_t>(number), {}, &Shot::start);
  return later == scene_.shots.begin() ? nullptr : &*(later - 1);
}

Settings Animator::settings_at(int number) const {
  const Shot* const shot = shot_at(number);
  return at_frame(shot == nullptr ? scene_.settings : shot->settings, to_float(number));
}

void Animator::add_to_subject(std::size_t index) {
  const Object& object = scene_.objects[index];
  // Through the whole of its clips, so that the camera can stand still.
  const int last = to_int(min(longest_clip(object) * scene_.frame_rate, 1e6F));
  for (int number = 0; number <= last; number += last / 24 + 1) {
    for (Draw& part :
         within(place_of(object), [&] { return pose_object(scene_, index, {number}); }).parts) {
      part.height_map = object.fittings.height_map;
      subject_.add(bounds_of(part));
    }
  }
}

Box Animator::bounds_of(const Draw& draw) const {
  const auto known = mesh_bounds_.find(draw.mesh.get());
  if (known != mesh_bounds_.end() && !draw.vat && !draw.height_map) {
    return known->second.in_world(draw.pose);
  }
  return box_of(deform_alone(draw).positions);
}

std::vector<PosedObject> Animator::pose_objects(int number, DeformerCosts* costs) const {
  const DefaultFloatMode float_mode;
  const std::optional<SimulatedMoment> simulated = simulation_.at_frame(number);
  const Moment moment{number,
                      simulated ? &*simulated : nullptr,
                      true,
                      as<double>(camera(number).position),
                      weather_.wind(settings_at(number).wind, number),
                      costs};
  std::vector<PosedObject> all;
  for (const Object& object : scene_.objects) {
    within(place_of(object), [&] {
      PosedObject posed = pose_object(scene_, all.size(), moment);
      if (const std::optional<std::size_t> target = object.rigging.attached_to) {
        timed(costs, "attach", [&] { attached_.at(all.size()).follow(all[*target], posed); });
      }
      all.push_back(std::move(posed));
    });
  }
  return all;
}

Material Animator::material_at(const Object& object, const PosedObject& posed, std::size_t own,
                               int number, DeformerCosts* costs) const {
  Material material =
      at_frame(scene_.materials[object.materials.at(own)].material, to_float(number));
  if (!posed.captures.empty()) {
    timed(costs, "capture",
          [&] { paint_albedo(posed.captures, object.model->material_names[own], material); });
  }
  if (const std::shared_ptr<const Rig>& rig = posed.placement->controls.rig) {
    within(place_of(object), [&] {
      timed(costs, "rig", [&] { paint_wrinkles(*rig, posed.rig_values, own, material); });
    });
  }
  express(*object.model, posed.expression_weights, own, material);
  animate_uvs(material, to_float(number) / scene_.frame_rate);
  return material;
}

DeformerCosts Animator::costs(int number) const {
  const DefaultFloatMode float_mode;
  DeformerCosts costs;
  simulation_.time_frame(number, costs);
  const std::vector<PosedObject> posed = pose_objects(number, &costs);
  for (std::size_t index = 0; index < posed.size(); ++index) {
    for (const auto& entry : scene_.objects[index].materials) {
      std::ignore = material_at(scene_.objects[index], posed[index], entry.first, number, &costs);
    }
  }
  return costs;
}

void Animator::add_object(std::size_t index, Frame& frame, Gathered& gathered) const {
  const Object& object = scene_.objects[index];
  const PosedObject& now = gathered.now[index];
  const ObjectSensor& sensor = now.placement->sensor;

  std::map<std::size_t, std::size_t> materials;
  std::optional<int> slot;
  for (const auto& entry : object.materials) {
    const std::size_t own = entry.first;
    materials[own] = frame.materials.size();
    frame.materials.push_back(material_at(object, now, own, frame.number, nullptr));
    if (followers_.contains(index)) {
      within(
          fmt::format("{}: material \"{}\"", place_of(object), scene_.materials[entry.second].name),
          [&] { followers_.at(index).tell(gathered.now, frame, own, frame.materials.back()); });
    }
    if (!slot && part_of<Character>(frame.materials.back()) != nullptr) {
      slot = sensor.slot.value_or(gathered.character_count++);
    }
  }

  for (std::size_t i = 0; i < now.parts.size(); ++i) {
    const Part& part = object.model->parts[i];
    const NamedMaterial& source = scene_.materials[object.materials.at(part.material)];
    const Material& material = frame.materials[materials.at(part.material)];
    Draw draw = now.parts[i];
    draw.object_name = object.name;
    draw.material_name = source.name;
    draw.material = materials.at(part.material);
    draw.object = static_cast<std::uint32_t>(index);
    draw.first_triangle = part.first_triangle;
    draw.head = axes_of(now.to_world * now.head_turn);
    draw.sensor_slot = slot;
    draw.mirrored = determinant(to_doubles(draw.pose.model)) < 0;
    draw.height_map = object.fittings.height_map;
    draw.pose.hull_width = outline_width(material);
    set_motion(gathered.before[index].parts[i],
               outline_width(at_frame(source.material, to_float(gathered.previous))), draw);

    const Box bounds = bounds_of(draw);
    gathered.everything.add(bounds);
    if (object.name == scene_.weather.ripples.around) gathered.rippled.add(bounds);
    if (slot && part_of<Character>(material) != nullptr) {
      gathered.characters.add(bounds);
      gathered.slots.try_emplace(*slot, SensedCharacter{sensor, now.to_world, {}})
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

void Animator::add_weather(Frame& frame, Gathered& gathered) const {
  const Box& around = gathered.rippled.empty() ? gathered.characters : gathered.rippled;
  // With no character, it is where one would stand: a little way ahead of the camera.
  const Vec3d centre = around.empty() ? as<double>(frame.camera.position - frame.camera.back * 3.0F)
                                      : around.centre();
  for (Draw& draw : weather_.apply(centre, frame)) {
    gathered.blended.emplace_back(std::move(draw), 0);
  }
}

Camera Animator::camera(int number, Vec2<double> jitter) const {
  const Lens lens = resolve_camera(settings_at(number).camera, scene_, subject_);
  return make_camera(lens.view, lens.projection, scene_.conventions, scene_.size, jitter);
}

Frame Animator::frame(int number, std::optional<Vec2<double>> jitter) const {
  const DefaultFloatMode float_mode;
  const Settings settings = settings_at(number);
  const Vec3d sun = normalize(as<double>(settings.lighting.sun.direction));
  if (length(sun) == 0) fail("/sun/direction: must not be zero");
  const Shot* const shot = shot_at(number);
  int first_of_shot = shot == nullptr ? 0 : static_cast<int>(shot->start);
  const bool is_cut = number > 0 && number == first_of_shot;
  for (const int cut : settings.camera.cuts) {
    first_of_shot = cut <= number ? std::max(first_of_shot, cut) : first_of_shot;
  }
  const int previous = std::max(number - 1, first_of_shot);

  Frame frame;
  frame.number = number;
  frame.cut = is_cut;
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
  if (auto& ids = std::get<ObjectId>(frame.stages.all); ids.runs()) {
    if (ids.table) fail(R"(/stages/object_id/table: is for bundles. Give the objects an "id")");
    ids.table = id_table_;
  }
  // A shot's first frames are averaged evenly, so that the very first does not linger.
  const float earlier = to_float(number - first_of_shot);
  frame.history_weight = min(settings.taa.history_weight, earlier / (earlier + 1));

  Gathered gathered{previous, pose_objects(previous), pose_objects(number)};
  for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
    add_object(index, frame, gathered);
  }
  add_weather(frame, gathered);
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
