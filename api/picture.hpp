// A target, or one channel of it, as colours for a display.
#pragma once

#include "api/bench.hpp"
#include "api/check.hpp"
#include "core/image.hpp"

namespace assay {

/// The first shows the most.
std::vector<std::string_view> picture_channels(Format format);

Debugger::Picture make_picture(const Image& image, std::string_view channel);

/// On one scale. The difference marks the `failures`, and any other texel that differs.
CheckFailure::Pictures compare_pictures(const Image& golden, const Image& candidate,
                                        std::string_view channel,
                                        std::span<const Vec2<int>> failures);

/// Each tile of the picture, tinted by its share of the greatest cost.
std::string heat_map_png(const Image& picture, const BenchResult::Tiles& tiles);

}  // namespace assay
