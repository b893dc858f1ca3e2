// The textures that weather is drawn with, where a scene gives none.
#pragma once

#include "assets/weather.hpp"

namespace assay {

/// These two tile.
const TextureSlot& cloud_map();
const TextureSlot& rain_sheet_map();

const TextureSlot& streak_map();
const TextureSlot& ripple_map();
/// So many flakes, each in a cell of a square grid.
TextureSlot flake_map(int flakes);
/// The cells along a side of that grid.
int flake_cells(int flakes);

}  // namespace assay
