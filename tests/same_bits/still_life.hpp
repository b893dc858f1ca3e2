// Frames that reach every stage and material, made in code so that they need no file reader.
#pragma once

#include <vector>

#include "pipeline/frame.hpp"

namespace assay::test {

/// Three frames in a row. Each draw has a number of its own in `gbuffer.id`, which its hull shares.
std::vector<Frame> still_life(const Conventions& conventions);

/// The ground's first. Then a ball's for each type, and last those that blend.
std::vector<Material> still_life_materials();
/// Each of them runs.
ScreenStages still_life_stages();

}  // namespace assay::test
