// The stages that are written against `Screen`: assay's own, and then an extension's.
#pragma once

#include "materials/clouds.hpp"
#include "materials/compositing.hpp"
#include "materials/extension.hpp"
#include "materials/rain_sheet.hpp"

namespace assay {

/// Each runs only in the frames that ask for it.
using OwnScreenStages = std::tuple<LinearDepth, ObjectId, Clouds, RainSheet>;

/// The parameters of them all.
struct ScreenStages {
  using All = decltype(std::tuple_cat(OwnScreenStages{}, extension::Stages{}));
  static constexpr std::size_t count = std::tuple_size_v<All>;

  All all;

  void declare(auto& key) {
    std::apply([&](auto&... stage) { (key(stage.name, stage), ...); }, all);
  }
};

}  // namespace assay
