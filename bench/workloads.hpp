// Frames that are made up to load one stage.
#pragma once

#include "pipeline/frame.hpp"

namespace assay {

enum class DrawOrder { front_to_back, shuffled };

/// 1920x1080. Four rippled sheets lie one behind another, and each fills the picture. Their
/// material is `cloth` with four 1024x1024 textures, each read from two mip levels.
Frame sheets_frame(int triangles, DrawOrder order);

}  // namespace assay
