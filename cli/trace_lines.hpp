// A trace's nodes in words, for the terminal and the viewer alike.
#pragma once

#include "api/debugger.hpp"

namespace assay {

/// As "0x3f000000".
std::string bits_of(float value);

/// With the control characters of users' names escaped, so that they cannot move the cursor.
std::string printable(const std::string& text);

std::string label_of(const TraceNode& node);

/// Its value, then its bits if they are wanted, and then its facts.
std::string content_of(const TraceNode& node, bool bits, bool verbose);

std::string heading_of(const FrameTrace& trace);
std::string warning_of(const NonFinite& first);

}  // namespace assay
