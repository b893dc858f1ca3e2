// Holds an image of one named value, such as `face_light`, to its legal ranges.
#pragma once

#include "check/judge.hpp"

namespace assay {

/// Whether any pixel of a sample has the value in this part.
bool has_value(const Evidence& evidence, const StagePart& part, std::string_view name);

/// Over the pixels that have it. Distances are in the value's own units. Gives too what the value
/// should be, as an `rgba32f` image.
TargetTally judge_value(const Evidence& evidence, const StagePart& part, std::string_view name,
                        const DumpedValue& dumped, Image& expected);

}  // namespace assay
