// Frames that are made up to load one stage.
#pragma once

#include "pipeline/frame.hpp"

namespace assay {

enum class DrawOrder { front_to_back, shuffled };

/// 1920x1080. Four rippled sheets lie one behind another, and each fills the picture. Their
/// material is `cloth` with four 1024x1024 textures, each read from two mip levels.
Frame sheets_frame(int triangles, DrawOrder order);

/// A rippled square of just that many vertices. Four of 56 joints, chosen at random, move each.
Mesh skinned_sheet(std::uint32_t vertices);

Frame skinned_frame(std::uint32_t vertices);

}  // namespace assay
