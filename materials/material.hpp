#pragma once

#include <variant>

#include "materials/body.hpp"
#include "materials/cloth.hpp"
#include "materials/eye.hpp"
#include "materials/face.hpp"
#include "materials/hair.hpp"
#include "materials/scenery.hpp"
#include "materials/socks.hpp"

namespace assay {

/// Each has a `type`, a `stencil`, a `category()`, a `declare`, and a `shade` beside it.
using Material = std::variant<Scenery, Body, Cloth, Face, Eye, Hair, Socks>;

/// A position among the alternatives of `Material`.
enum class MaterialType : std::size_t {};

constexpr auto names_of(MaterialType /*unused*/) {
  return []<class... Kinds>(std::variant<Kinds...>*) {
    return std::array{Kinds::type...};
  }(static_cast<Material*>(nullptr));
}

inline MaterialType type_of(const Material& material) { return MaterialType{material.index()}; }

inline Material default_material(MaterialType type) {
  return [&]<class... Kinds>(std::variant<Kinds...>*) {
    return std::array{Material(Kinds{})...}[static_cast<std::size_t>(type)];
  }(static_cast<Material*>(nullptr));
}

/// The part of a material that is a `Base`, or null if it has none.
template <class Base, class AnyMaterial>
auto* part_of(AnyMaterial& material) {
  using Result = std::conditional_t<std::is_const_v<AnyMaterial>, const Base*, Base*>;
  return std::visit(
      []<class Kind>(Kind& kind) -> Result {
        if constexpr (std::is_base_of_v<Base, Kind>) return &kind;
        return nullptr;
      },
      material);
}

inline const Common& common(const Material& material) { return *part_of<Common>(material); }

}  // namespace assay
