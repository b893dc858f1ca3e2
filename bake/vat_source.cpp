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

std::vector<std::string> materials_of(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.parts.size());
  for (const Part& part : model.parts) names.push_back(model.material_names[part.material]);
  return names;
}

/// Gives `mesh` the vertices of `first`, if it has them or has the same triangles. Exporters share
/// a vertex between faces only in those frames in which the faces' normals agree.
bool match_vertices(const Mesh& first, Mesh& mesh) {
  if (mesh.positions.size() == first.positions.size()) return true;
  if (mesh.triangles.size() != first.triangles.size()) return false;
  const std::vector<std::uint32_t> wanted = corners_in(first);
  const std::vector<std::uint32_t> given = corners_in(mesh);
  std::vector<std::uint32_t> picked(first.positions.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) picked[wanted[i]] = given[i];
  const std::vector<std::uint32_t> point = weld(mesh.positions);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (point[picked[wanted[i]]] != point[given[i]]) return false;
  }
  mesh = pick_vertices(mesh, picked);
  mesh.triangles = first.triangles;
  return true;
}

}  // namespace

std::vector<Mesh> parts_at_rest(const Model& model) {
  return own_parts(model, pose_at_rest(model, {}));
}

void warn_of_order(std::span<const std::filesystem::path> files, const Warn& warn) {
  const auto longer = [](const std::filesystem::path& a, const std::filesystem::path& b) {
    const auto words = [](std::string name) {
      std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
      return name;
    };
    return a.string().size() > b.string().size() && words(a.string()) == words(b.string());
  };
  const auto early = std::ranges::adjacent_find(files, longer);
  if (early == files.end()) return;
  warn(fmt::format("{}: comes before {}, and frames are taken in the order given", early->string(),
                   std::next(early)->string()));
}

VatSource object_source(Scene scene, const std::string& name,
                        std::optional<std::array<int, 2>> frames) {
  const std::vector<std::string_view> names = names_in(scene.objects);
  if (name.empty() && names.size() != 1) {
    fail("has {} objects. Choose one with --object", names.size());
  }
  const std::size_t index =
      name.empty() ? 0 : within("--object", [&] { return index_of_name(name, names); });
  const auto animator = std::make_shared<const Animator>(std::move(scene));
  const Scene& own = animator->scene();
  const Object& object = own.objects[index];

  const int count = own.endless ? limits::frames : own.frames;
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

VatSource sequence_source(const std::vector<std::filesystem::path>& files, float frame_rate,
                          bool same_vertices, const Warn& warn) {
  const auto loader = std::make_shared<Loader>(warn);
  for (const std::filesystem::path& file : files) {
    if (!is_model_file(file)) {
      fail("{}: each frame of a sequence must be a model file", file.string());
    }
  }
  const std::shared_ptr<const Model> first = read_model_file(files.front(), *loader).model;
  warn_of_order(files, warn);
  const auto parts = [=](int frame) {
    const std::shared_ptr<const Model> model = read_model_file(files[frame], *loader).model;
    std::vector<Mesh> own = parts_at_rest(*model);
    bool same = own.size() == first->parts.size();
    for (std::size_t i = 0; same_vertices && same && i < own.size(); ++i) {
      same = match_vertices(*first->parts[i].mesh, own[i]);
    }
    if (same_vertices && !same) {
      fail("{}: has {} vertices in {} parts, and {} has {} in {}. Only --kind topology allows that",
           files[frame].string(), count_vertices(*model), model->parts.size(),
           files.front().string(), count_vertices(*first), first->parts.size());
    }
    return own;
  };
  return {
      static_cast<int>(files.size()), frame_rate, materials_of(*first), parts, nullptr, nullptr};
}

}  // namespace assay
