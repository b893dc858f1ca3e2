// The materials and screen stages that this build has beside assay's own, or in their place.
#pragma once

#include <tuple>

// The build writes this header, which defines the same two lists.
#ifdef ASSAY_EXTENSION
#include ASSAY_EXTENSION
#else
namespace assay::extension {
using Materials = std::tuple<>;
using Stages = std::tuple<>;
}  // namespace assay::extension
#endif
