#pragma once

#include "core/workers.hpp"
#include "raster/program.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Gives what drawing each triangle in turn would give, on any number of threads.
void rasterize(const Pass& pass, const Program& program, Bins& bins, const Workers& workers);

/// Shades again what the pass in `bins` has left visible. This one has the same draws, but tests
/// for an equal depth. The result is that of drawing them from the last to the first.
void redraw(const Pass& pass, const Program& program, const Bins& bins, const Workers& workers);

}  // namespace ASSAY_ISA
}  // namespace assay
