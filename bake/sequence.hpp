// Motion that comes as a model file for each frame.
#pragma once

#include "bake/vat_source.hpp"

namespace assay {

struct Sequence {
  std::vector<std::filesystem::path> files;
  float frame_rate;
  AxisSystem axes;
  /// Each frame must have the vertices of the first. Otherwise it may even be empty.
  bool same_vertices;
};

VatSource sequence_source(const Sequence& sequence, const Warn& warn);

/// A shell lists 10.obj before 2.obj.
void warn_of_order(std::span<const std::filesystem::path> files, const Warn& warn);

}  // namespace assay
