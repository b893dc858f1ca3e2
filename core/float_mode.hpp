#pragma once

#include <cfenv>

namespace assay {

/// While it lives, this thread rounds to nearest-even and keeps denormals, whatever mode the
/// program around assay has chosen.
class DefaultFloatMode {
 public:
  DefaultFloatMode();
  ~DefaultFloatMode();
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace assay
