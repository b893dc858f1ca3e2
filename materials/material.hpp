#pragma once

#include <variant>

#include "materials/body.hpp"
#include "materials/scenery.hpp"

namespace assay {

/// Each has a `type`, a `stencil`, a `category()`, a `declare`, and a `shade` beside it.
using Material = std::variant<Scenery, Body>;

inline const Common& common(const Material& material) {
  return std::visit([](const Common& base) -> const Common& { return base; }, material);
}

inline Common& common(Material& material) {
  return std::visit([](Common& base) -> Common& { return base; }, material);
}

}  // namespace assay
