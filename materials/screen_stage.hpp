// What a stage across the screen declares. docs/extending.md has the rules.
#pragma once

#include "materials/surface.hpp"

namespace assay {

inline namespace ASSAY_ISA {
/// What such a stage reads. pipeline/screen.hpp defines it.
template <Number T>
class Screen;
}  // namespace ASSAY_ISA

/// Each that derives from it has a `name`, and a `shade` beside it that gives a colour.
struct ScreenStage {
  /// "edge", "taa" or "final". Empty if it takes the place of the stage with its name.
  static constexpr std::string_view before{};
  /// Raise it whenever the same scene would give other bits.
  static constexpr int version = 1;

  void declare(auto& /*key*/) {}
  /// In a frame where an added stage does not run, it costs nothing and has no target.
  [[nodiscard]] static bool runs() { return true; }
};

/// One whose `shade` gives a number, for NAME.value. The picture passes it by.
struct OutputStage : ScreenStage {
  static constexpr std::string_view before = "edge";
};

}  // namespace assay
