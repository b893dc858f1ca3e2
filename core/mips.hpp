#pragma once

#include <vector>

#include "core/image.hpp"

namespace assay {

/// `base` and every smaller level down to 1x1, all in its format. A texel is the mean, in linear
/// values, of the area that it covers in the stored level above. Alpha does not weight colour.
std::vector<Image> mip_chain(Image base);

}  // namespace assay
