#pragma once

#include <ImfPixelType.h>

#include <string>
#include <vector>

#include "core/image.hpp"

namespace assay {

/// How a format appears in an EXR file.
struct ExrLayout {
  std::vector<std::string> channels;
  Imf::PixelType type;
  /// The format whose texels are these channels side by side.
  Format plain;
};

inline ExrLayout exr_layout(Format format) {
  switch (format) {
    case Format::d16:
    case Format::d32: return {{"Z"}, Imf::FLOAT, Format::d32};
    case Format::r32f: return {{"Y"}, Imf::FLOAT, format};
    case Format::rg32ui: return {{"object", "triangle"}, Imf::UINT, format};
    case Format::rgba16f: return {{"R", "G", "B", "A"}, Imf::HALF, format};
    default: return {{"R", "G", "B", "A"}, Imf::FLOAT, Format::rgba32f};
  }
}

}  // namespace assay
