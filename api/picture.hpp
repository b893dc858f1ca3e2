// A target, or one channel of it, as colours for a display.
#pragma once

#include "api/debugger.hpp"
#include "core/image.hpp"

namespace assay {

/// The first shows the most.
std::vector<std::string_view> picture_channels(Format format);

Debugger::Picture make_picture(const Image& image, std::string_view channel);

}  // namespace assay
