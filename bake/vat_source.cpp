#include "bake/vat_source.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

std::vector<Mesh> own_parts(const Model& model, const PosedObject& posed) {
  std::vector<Mesh> parts;
  parts.reserve(model.parts.size());
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    parts.push_back(deformed_part(model, posed, i, {}));
  }
  return parts;
}

void warn_of_placement(const Object& object, const Warn& warn) {
  const Fittings& keys = object.fittings;
  const auto lost = [&](bool has, std::string_view key) {
    if (has) warn(fmt::format("its {} moves only its placement, which is not baked", key));
  };
  lost(keys.entry.has_value(), "entry");
  lost(object.placement.value.jaw && !object.rigging.jaw_node, "jaw");
  lost(std::ranges::any_of(keys.cards, [](const Card& card) { return card.bone.empty(); }), "card");
  lost(keys.attach && keys.attach->mode == AttachMode::transform, "attachment");
}

}  // namespace

std::vector<std::string> materials_of(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.parts.size());
  for (const Part& part : model.parts) names.push_back(model.material_names[part.material]);
  return names;
}

std::vector<Mesh> parts_at_rest(const Model& model) {
  return own_parts(model, pose_at_rest(model, {}));
}

VatSource object_source(Scene scene, const std::string& name,
                        std::optional<std::array<int, 2>> frames, const Warn& warn) {
  const std::vector<std::string_view> names = names_in(scene.objects);
  if (name.empty() && names.size() != 1) {
    fail("has {} objects. Choose one with --object", names.size());
  }
  const std::size_t index =
      name.empty() ? 0 : within("--object", [&] { return index_of_name(name, names); });
  const auto animator = std::make_shared<const Animator>(std::move(scene));
  const Scene& own = animator->scene();
  const Object& object = own.objects[index];
  warn_of_placement(object, warn);

  const int count = own.frame_count();
  const int end = own.endless ? to_int(std::round(min(longest_clip(object) * own.frame_rate, 1e9F)))
                              : count - 1;
  const int first = frames ? frames->front() : 0;
  const int last = frames ? frames->back() : end;
  if (first > last || last >= count) {
    fail("frames {} to {} are not within 0 to {}", first, last, count - 1);
  }
  const auto posed = [=](int frame) {
    return std::move(animator->pose_objects(first + frame)[index]);
  };
  return {last - first + 1,
          own.frame_rate,
          materials_of(*object.model),
          [=, model = object.model](int frame) { return own_parts(*model, posed(frame)); },
          object.model,
          [=](int frame) { return posed(frame).matrices; }};
}

}  // namespace assay
