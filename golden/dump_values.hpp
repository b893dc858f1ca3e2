// A file's numbers to a named value, with how far storing may have moved them.
#pragma once

#include <optional>

#include "golden/dump_channels.hpp"

namespace assay {

/// Fills all but `file`.
DumpedValue to_named_value(DumpedTexels dumped, const DumpStorage& storage);

}  // namespace assay
