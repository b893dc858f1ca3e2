#pragma once

#include <string>

#include "core/isa.hpp"

namespace assay::test {

/// A line for each operation of `Lanes`, with a hash of what it makes of awkward numbers that no
/// scene is sure to hold: NaN, infinities, denormals, ties and both zeros.
template <Isa Which>
std::string probe_primitives();
template <>
std::string probe_primitives<this_isa>();

}  // namespace assay::test
