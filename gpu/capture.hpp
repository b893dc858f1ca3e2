// Runs a frame, and reads targets back at the end of the stages that name them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gpu/renderer.hpp"

namespace assay::gpu {

/// The targets that match any glob, in the pipeline's order. Throws at a glob that matches none.
std::vector<TargetName> choose_targets(std::span<const std::string> globs);

/// The targets of the frame before that `targets` are made from.
std::vector<TargetName> history_for(std::span<const TargetName> targets);

bool includes_ids(std::span<const TargetName> targets);

/// An image for each of `targets`, which is empty if its stage does not run.
std::vector<Image> run_frame(Device& device, Renderer& renderer,
                             std::span<const TargetName> targets);

}  // namespace assay::gpu
