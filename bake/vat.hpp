// Packs elements into textures, and measures what that loses.
#pragma once

#include "bake/vat_elements.hpp"

namespace assay {

struct VatSettings {
  /// `rgba8`, `rgba16` or `rgba32f`.
  Format format = Format::rgba16;
  int every = 1;
  /// The most texels along a texture's side.
  int side = 4096;
};

/// Of playing it back against its source, over all vertices and frames. In the model's units.
struct VatLoss {
  double greatest = 0;
  double rms = 0;
  double normal_degrees = 0;
};

VatFile pack_vat(const VatSource& source, const VatElements& elements, const VatSettings& settings);

VatLoss measure_loss(const VatSource& source, const VatElements& elements, const VatFile& file);

/// Of rows of elements, wrapped as `VatLayout` reads them. Throws if they do not fit.
Size vat_size(std::size_t elements, std::size_t rows, int side);

}  // namespace assay
