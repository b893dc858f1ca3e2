#pragma once

#include "pipeline/stages.hpp"

namespace assay {

/// Transforms the vertices of a frame's first draw, and clears and draws `targets.depth` alone.
template <Isa Which>
void draw_depth(const Frame& frame, RenderMemory& memory, const Workers& workers);
template <>
void draw_depth<this_isa>(const Frame& frame, RenderMemory& memory, const Workers& workers);

}  // namespace assay
