// Opens up a lookup: where it was made, and the texels that it weighed.
#pragma once

#include "trace/events.hpp"

namespace assay {

std::vector<TraceNode> lookup_nodes(const Recording::Read& read, int lane, const Profile& profile);
std::vector<TraceNode> lookup_nodes(const Recording::Comparison& comparison, int lane,
                                    const Profile& profile);

}  // namespace assay
