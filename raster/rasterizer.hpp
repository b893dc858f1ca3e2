#pragma once

#include "core/workers.hpp"
#include "raster/program.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Gives what drawing each triangle in turn would give, on any number of threads.
void rasterize(const Pass& pass, const Program& program, Bins& bins, const Workers& workers);

}  // namespace ASSAY_ISA
}  // namespace assay
