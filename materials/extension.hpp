// The materials and screen stages that this build has beside assay's own, or in their place.
#pragma once

#include <tuple>

// The build writes this header, which defines the same two lists.
#ifdef ASSAY_EXTENSION
#include ASSAY_EXTENSION
#else
namespace assay::extension {
using Materials = std::tuple<>;
using Stages = std::tuple<>;
}  // namespace assay::extension
#endif

namespace assay {

/// The parameters of those stages.
struct ExtensionStages {
  static constexpr std::size_t count = std::tuple_size_v<extension::Stages>;

  extension::Stages all;

  void declare(auto& key) {
    std::apply([&](auto&... stage) { (key(stage.name, stage), ...); }, all);
  }

  /// As one key of a scene or a frame, which only a build with such stages knows.
  void declare_within(auto& key) {
    if constexpr (count > 0) key("stages", *this);
  }
};

}  // namespace assay
