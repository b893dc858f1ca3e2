// How far a device may put a vertex from where the reference has it.
#pragma once

#include "pipeline/stages.hpp"

namespace assay {

/// A row of a matrix has four roundings in a chain, each within half an ulp of its terms' sizes.
inline constexpr float product_error = 0x1p-22F;

/// For each vertex of each draw: how far a device's own arithmetic may put it from the reference's
/// place in the world, along each axis.
using WorldErrors = std::vector<std::vector<Vec4f>>;
WorldErrors find_world_errors(const StageContext& context);

/// Of a point that is so far off, through a matrix.
Vec4f transformed_error(const Mat4f& matrix, const Vec4f& point, const Vec4f& error);

}  // namespace assay
