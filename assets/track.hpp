// Parameters that change from frame to frame.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class Easing { linear, step, smooth };

constexpr std::array<std::string_view, 3> names_of(Easing /*unused*/) {
  return {"linear", "step", "smooth"};
}

struct Track {
  struct Key {
    float frame;
    std::array<float, 4> value;
  };

  /// From the struct that holds the track, such as "/rim/color".
  std::string path;
  Easing easing = Easing::linear;
  /// In order. Before the first and after the last, their values hold.
  std::vector<Key> keys;
};

template <class Parameters>
struct Animated {
  Parameters value;
  std::vector<Track> tracks;
};

}  // namespace assay
