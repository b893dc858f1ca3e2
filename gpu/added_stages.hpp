// The stages that only some frames run. Each draws the shader of its name into a target of its own.
#pragma once

#include <map>

#include "gpu/parameters.hpp"
#include "gpu/stage.hpp"

namespace assay::gpu {

bool is_added(Stage stage);

/// Those that a frame runs.
std::map<Stage, Parameters> read_added_stages(const Bundle& bundle, const Value& frame);

}  // namespace assay::gpu
