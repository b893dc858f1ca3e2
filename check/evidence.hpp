// All that is known of the candidate's frame. What it dumped is known exactly. What it did not is
// known as a range, which is worked out from the stages before, and only where a later one reads
// it.
#pragma once

#include <mutex>

#include "check/external.hpp"
#include "check/parts.hpp"
#include "check/view.hpp"
#include "golden/dump.hpp"

namespace assay {

/// What the candidate's frame started from.
struct LooseHistory {
  /// By column. If it is empty, the renderer's own is the candidate's.
  std::vector<CodeRange> sensor_state;
  /// Otherwise the candidate's `taa.color` may hold anything.
  bool taa_known = true;
};

/// By the index in `all_targets`. One that was not dumped has no channels.
using DumpedTargets = std::array<DumpedImage, all_targets.size()>;

/// A part may be asked about once the reference has run its stage.
class Evidence final : public RangeInputs {
 public:
  /// The cascades come first.
  static constexpr int character_view = 4;
  static constexpr int opaque_view = 5;
  static constexpr int blended_view = 6;

  Evidence(const StageContext& context, const DumpedTargets& dumped, const LooseHistory& history,
           const External& external);
  ~Evidence() override;

  [[nodiscard]] const StageContext& context() const { return context_; }
  [[nodiscard]] const DumpedImage& dumped(const TargetInfo& target) const {
    return dumped_[index_of(target)];
  }
  /// The channels that are dumped and not external.
  [[nodiscard]] unsigned judged_channels(const TargetInfo& target) const {
    return dumped(target).channels & ~external_.unjudged_channels(target);
  }
  [[nodiscard]] bool is_external(std::size_t draw) const { return external_draws_[draw]; }

  [[nodiscard]] CodeRange codes(const TargetInfo& target, int x, int y) const;
  [[nodiscard]] Rgba<Interval> texel(const Image& image, int x, int y) const override;
  /// Puts the range of the sensor's state in place of the reference's.
  void loosen(const Draw& draw, Surroundings& surroundings) const;

  /// Fills `sides` afresh. An external material's may hold anything. `steady` is as in `Leeway`.
  void bound(const StagePart& part, const BlockQuery& query, BlockSides& sides,
             bool steady = false) const;

  [[nodiscard]] const LooseView& view(int index) const;
  [[nodiscard]] const WorldErrors& world_errors() const;

 private:
  /// Made by the first thread that needs it.
  template <class Value>
  class Lazy {
   public:
    const Value& get(auto make) const {
      std::call_once(made_, [&] { value_ = make(); });
      return *value_;
    }

   private:
    mutable std::once_flag made_;
    mutable std::unique_ptr<Value> value_;
  };

  class Derived;

  StageContext context_;
  Profile steady_profile_;
  StageContext steady_context_;
  const DumpedTargets& dumped_;
  const LooseHistory& history_;
  const External& external_;
  std::vector<bool> external_draws_;

  Lazy<WorldErrors> world_errors_;
  std::array<Lazy<LooseView>, blended_view + 1> views_;
  /// By the index of a part's first target.
  std::array<std::array<Lazy<Bounder>, 2>, all_targets.size()> bounders_;
  std::array<Lazy<Derived>, all_targets.size()> derived_;
};

}  // namespace assay
