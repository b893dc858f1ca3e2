// A bundle's material, turned into what its shader takes.
#pragma once

#include "gpu/parameters.hpp"

namespace assay::gpu {

struct Material : Parameters {
  bool character = false;
};

Material read_material(const Bundle& bundle, const Value& keys);

}  // namespace assay::gpu
