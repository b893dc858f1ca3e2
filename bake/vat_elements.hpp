// What each kind of vertex animation texture takes for its elements.
#pragma once

#include "bake/vat_source.hpp"

namespace assay {

struct ElementValue {
  Rgba<float> position{0, 0, 0, 1};
  /// A quaternion, or a vertex's normal.
  Rgba<float> rotation{0, 0, 0, 1};
  Rgba<float> scale{1, 1, 1, 1};
};

struct VatElements {
  VatEncoding encoding;
  std::size_t count = 0;
  /// With the channels that name the elements.
  std::vector<Mesh> parts;
  /// For bones: the row before the first frame's.
  std::vector<ElementValue> rest_row;
  std::function<std::vector<ElementValue>(int frame)> row;
};

/// Without a `channel`, it is the colours if they are free and can hold what is needed.
/// `source` must outlive the result.
VatElements find_elements(const VatSource& source, VatKind kind, std::optional<VatChannel> channel);

/// All parts as one, with three vertices for each triangle.
Mesh triangle_soup(std::span<const Mesh> parts);

}  // namespace assay
