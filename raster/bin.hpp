#pragma once

#include "core/isa.hpp"
#include "core/workers.hpp"
#include "raster/bins.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// Projects, clips and culls the pass's triangles, and sorts what is left into tiles.
void bin_pass(const Pass& pass, Bins& bins, const Workers& workers);

}  // namespace ASSAY_ISA
}  // namespace assay
