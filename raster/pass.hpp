// What the rasterizer is asked to draw. The state has Vulkan's meanings. There are no points, lines
// or multisampling.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/conventions.hpp"
#include "core/image.hpp"
#include "core/mesh.hpp"
#include "core/profile.hpp"

namespace assay {

/// Of the incoming value with the stored one.
enum class Compare { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

constexpr std::array<std::string_view, 8> names_of(Compare /*unused*/) {
  return {"never",   "less",      "equal",         "less_equal",
          "greater", "not_equal", "greater_equal", "always"};
}

enum class StencilOp {
  keep,
  zero,
  replace,
  increment_clamp,
  decrement_clamp,
  invert,
  increment_wrap,
  decrement_wrap,
};

struct StencilState {
  Compare compare = Compare::always;
  StencilOp fail = StencilOp::keep;
  StencilOp depth_fail = StencilOp::keep;
  StencilOp pass = StencilOp::keep;
  std::uint8_t reference = 0;
  std::uint8_t compare_mask = 0xFF;
  std::uint8_t write_mask = 0xFF;

  bool operator==(const StencilState&) const = default;
};

struct DepthBias {
  float constant = 0;
  float slope = 0;
};

struct DrawState {
  Cull cull = Cull::none;
  FrontFace front_face = FrontFace::counter_clockwise;
  Compare depth_compare = Compare::less;
  bool depth_write = true;
  DepthBias depth_bias;
  StencilState front_stencil;
  StencilState back_stencil;
};

enum class Shading {
  none,      ///< Only depth and stencil are written.
  last,      ///< A fragment overwrites its pixel, so only the last one there is shaded.
  in_order,  ///< Every fragment is shaded, as blending and write masks need.
};

struct RasterDraw {
  /// In Vulkan's clip space. A triangle with a corner that is not finite is dropped.
  std::span<const Vec4f> positions;
  std::span<const Triangle> triangles;
  DrawState state;
  Shading shading = Shading::last;
  /// Whether the program is asked which fragments survive.
  bool discards = false;
  /// What a `Meter` charges its work to.
  std::size_t account = 0;
};

inline bool uses_stencil(const DrawState& state) {
  return state.front_stencil != StencilState{} || state.back_stencil != StencilState{};
}

/// Whether all that it does is to keep the least depth.
inline bool keeps_least(const RasterDraw& draw) {
  return draw.shading == Shading::none && draw.state.depth_compare == Compare::less &&
         !uses_stencil(draw.state);
}

/// It is the scissor too. Its left side, and its right unless that is the image's, must be at a
/// multiple of `Image::row_alignment`. Its top must be even.
struct Viewport {
  int x = 0;
  int y = 0;
  Size size;
};

struct Pass {
  Viewport viewport;
  /// D16 or D32.
  Image* depth = nullptr;
  /// Without one, the stencil starts at 0 and is thrown away.
  Image* stencil = nullptr;
  /// Clears depth to this, and stencil to 0. Otherwise the pass starts from what they hold.
  std::optional<float> clear_depth;
  std::span<const RasterDraw> draws;
  Profile profile;
  /// Whether `redraw` will follow. All draws must then be shaded last, write depth, and share one
  /// strict depth test.
  bool redrawn = false;
};

}  // namespace assay
