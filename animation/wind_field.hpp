// A row of cells along x that carries gusts and swipes downwind.
#pragma once

#include "assets/deformers.hpp"

namespace assay {

/// All simulations take this many steps a second.
inline constexpr double step_rate = 60;

/// The sign is the direction.
using WindCells = std::array<double, 16>;

/// The cells after step number `step`, from those before it.
WindCells step_wind(const WindCells& cells, const WindField& field, std::uint32_t seed, int step);

/// Past the field's ends, their cells hold.
double wind_at(const WindCells& cells, const WindField& field, double x);

}  // namespace assay
