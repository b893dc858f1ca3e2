#pragma once

#include <variant>

#include "materials/body.hpp"
#include "materials/cloth.hpp"
#include "materials/extension.hpp"
#include "materials/eye.hpp"
#include "materials/face.hpp"
#include "materials/glass.hpp"
#include "materials/hair.hpp"
#include "materials/human_eye.hpp"
#include "materials/mouth.hpp"
#include "materials/scenery.hpp"
#include "materials/socks.hpp"
#include "materials/two_map.hpp"

namespace assay {

/// Each has a `type`, a `stencil`, a `category()`, a `declare`, and a `shade` beside it.
using OwnMaterials =
    std::variant<Scenery, Body, Cloth, Face, Eye, Hair, Socks, TwoMap, HumanEye, Mouth, Glass>;

/// Each of `Added` joins the variant, or takes the place of the one with its `type`.
template <class Variant, class Added>
struct WithMaterials {
  using Type = Variant;
};

template <class... Kinds, class First, class... Rest>
struct WithMaterials<std::variant<Kinds...>, std::tuple<First, Rest...>> {
  static_assert(((Kinds::type != First::type || std::derived_from<First, Kinds>)&&...),
                "A material must derive from the one that it replaces, which models still make");
  using Replaced = std::variant<std::conditional_t<Kinds::type == First::type, First, Kinds>...>;
  using Joined = std::conditional_t<((Kinds::type == First::type) || ...), Replaced,
                                    std::variant<Kinds..., First>>;
  using Type = typename WithMaterials<Joined, std::tuple<Rest...>>::Type;
};

using AllMaterials = WithMaterials<OwnMaterials, extension::Materials>::Type;

/// A position among the alternatives of `Material`.
enum class MaterialType : std::size_t {};

constexpr auto names_of(MaterialType /*unused*/) {
  return []<class... Kinds>(std::variant<Kinds...>*) {
    return std::array{Kinds::type...};
  }(static_cast<AllMaterials*>(nullptr));
}

constexpr std::size_t material_index(std::string_view type) {
  constexpr auto names = names_of(MaterialType{});
  return std::ranges::find(names, type) - names.begin();
}

struct Material : AllMaterials {
  Material() = default;

  /// One that has been replaced fills in its part of the replacement.
  template <std::derived_from<Common> Kind>
  Material(Kind kind) : AllMaterials(std::in_place_index<material_index(Kind::type)>) {
    static_cast<Kind&>(std::get<material_index(Kind::type)>(*this)) = std::move(kind);
  }
};

inline MaterialType type_of(const Material& material) { return MaterialType{material.index()}; }

inline Material default_material(MaterialType type) {
  return [&]<class... Kinds>(std::variant<Kinds...>*) {
    return std::array{Material(Kinds{})...}[static_cast<std::size_t>(type)];
  }(static_cast<AllMaterials*>(nullptr));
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

template <Number T>
Surface<T> shade_material(const Material& material, const Fragment<T>& fragment,
                          const Uniforms& uniforms, Tracer<T>& trace) {
  return std::visit([&](const auto& kind) { return shade(kind, fragment, uniforms, trace); },
                    material);
}

}  // namespace assay
