#include "assets/scene_materials.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/limits.hpp"

namespace assay {
namespace {

std::optional<std::size_t> find_parent(const KeyValue& json, std::span<const NamedMaterial> known) {
  const std::optional<KeyValue> name = KeyReader(json).find("inherits");
  if (!name) return std::nullopt;
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(),
                         [](const NamedMaterial& own) -> std::string_view { return own.name; });
  return name->choose(names);
}

/// Reads each material after those that it inherits from.
class MaterialResolver {
 public:
  explicit MaterialResolver(const SceneDocuments& documents) {
    std::map<std::string, std::vector<Definition>> by_name;
    for (const SceneDocument& document : documents) {
      document.within_file([&] {
        for (const auto& [name, json] : members_of(document.find("materials"))) {
          std::vector<Definition>& own = by_name[name];
          if (json.json().contains("type") || json.json().contains("inherits")) own.clear();
          own.push_back({&document, json});
        }
      });
    }
    for (auto& [name, own] : by_name) {
      materials_.push_back({name, {}});
      definitions_.push_back(std::move(own));
    }
    depths_.resize(materials_.size());
  }

  std::vector<NamedMaterial> resolve_all() {
    for (std::size_t index = 0; index < materials_.size(); ++index) resolve(index);
    return std::move(materials_);
  }

 private:
  struct Definition {
    const SceneDocument* document;
    KeyValue json;
  };

  void resolve(std::size_t index) {
    if (depths_[index] > 0) return;
    const Definition& first = definitions_[index].front();
    const std::string_view name = materials_[index].name;
    const auto require_depth = [&](std::size_t depth) {
      if (depth <= limits::inheritance) return;
      first.json.refuse(fmt::format("inherits past the limit of {} levels", limits::inheritance));
    };
    std::optional<std::size_t> parent;
    first.document->within_file([&] {
      if (std::ranges::count(chain_, name) > 0) {
        first.json.refuse(fmt::format("the materials form a cycle: {} inherits {}",
                                      fmt::join(chain_, " inherits "), name));
      }
      require_depth(chain_.size());
      parent = find_parent(first.json, materials_);
    });
    chain_.push_back(name);
    if (parent) resolve(*parent);
    chain_.pop_back();
    const std::size_t ancestors = parent ? depths_[*parent] : 0;
    first.document->within_file([&] { require_depth(ancestors); });

    Animated<Material>& material = materials_[index].material;
    std::function<Animated<Material>()> so_far;
    for (const Definition& own : definitions_[index]) {
      own.document->within_file([&] { material = read_material(own.json, materials_, so_far); });
      so_far = [&] { return material; };
    }
    depths_[index] = ancestors + 1;
  }

  std::vector<NamedMaterial> materials_;
  std::vector<std::vector<Definition>> definitions_;
  /// 0 until it is read, and then 1 more than its parent's.
  std::vector<std::size_t> depths_;
  std::vector<std::string_view> chain_;
};

}  // namespace

Animated<Material> read_material(const KeyValue& json, std::span<const NamedMaterial> known,
                                 const std::function<Animated<Material>()>& base) {
  Animated<Material> material;
  const ReadContext& outer = json.context();
  const ReadContext context{outer.loader, outer.folder, json.pointer(), &material.tracks};
  KeyReader key({json.json(), context});
  const std::optional<KeyValue> type = key.find("type");
  key.find("inherits");
  const auto chosen = [&] { return MaterialType{type->choose(names_of(MaterialType{}))}; };
  if (const std::optional<std::size_t> parent = find_parent(json, known)) {
    material = known[*parent].material;
    if (type && chosen() != type_of(material.value)) {
      type->refuse(fmt::format("must be \"{}\", as that of the material that it inherits",
                               name_of(type_of(material.value))));
    }
  } else if (type) {
    material.value = default_material(chosen());
  } else {
    if (!base) json.refuse("needs a \"type\"");
    material = base();
  }
  std::visit([&](auto& kind) { kind.declare(key); }, material.value);
  key.finish();
  return material;
}

std::vector<NamedMaterial> read_materials(const SceneDocuments& documents) {
  return MaterialResolver(documents).resolve_all();
}

}  // namespace assay
