// The clock that a weather layer scrolls by, with the faults that engines have in it.
#pragma once

#include "materials/parameters.hpp"

namespace assay {

struct ScrollClock {
  /// Seconds that it shows as its layer comes on. Many make it stutter, as floats grow coarse.
  float uptime = 0;
  /// It goes back to 0 after this many seconds, which makes the layer jump. 0 is never.
  float wrap = 0;

  void declare(auto& key) {
    key("uptime", uptime, not_negative);
    key("wrap", wrap, not_negative);
  }

  [[nodiscard]] float after(float seconds) const {
    const float time = uptime + seconds;
    return wrap > 0 ? time - wrap * floor(time / wrap) : time;
  }
};

/// How far into its tile a texture has moved.
template <Number T>
T scrolled(const T& tiles_a_second, float time) {
  const T tiles = tiles_a_second * time;
  return tiles - smooth_floor(tiles);
}

}  // namespace assay
