// What an engine does in a way of its own: trusted as input, and not checked.
#pragma once

#include <set>
#include <string>

#include "core/error.hpp"
#include "pipeline/frame.hpp"
#include "pipeline/targets.hpp"

namespace assay {

class External {
 public:
  /// Each is a stage, a target, a target's channels as in "gbuffer.albedo.a", or "material:NAME".
  /// Throws, with a suggestion, at any other.
  explicit External(std::span<const std::string> names);

  /// It is trusted and not judged, but if it is not dumped it is still as assay would make it.
  void leave_out(const TargetInfo& target);

  [[nodiscard]] unsigned unjudged_channels(const TargetInfo& target) const;
  /// As bits.
  [[nodiscard]] unsigned channels(const TargetInfo& target) const;
  /// A material is named by its name, by "object/material" or by its type.
  [[nodiscard]] bool has(const Frame& frame, const Draw& draw) const;
  /// Warns of each material that the frame lacks. One list may serve many scenes.
  void warn_of_unused(const Frame& frame, const Warn& warn) const;

 private:
  std::array<unsigned, all_targets.size()> channels_{};
  std::array<bool, all_targets.size()> left_out_{};
  std::set<std::string, std::less<>> materials_;
};

}  // namespace assay
