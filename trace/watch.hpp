// Traced values across the whole screen, as images.
#pragma once

#include <optional>
#include <set>

#include "trace/events.hpp"

namespace assay {

struct Watch {
  /// "NAME" or "NAME@STAGE", as it was asked for.
  std::string title;
  std::string name;
  /// If none was asked for, it becomes the first in which any pixel has the name.
  std::optional<Stage> stage;
  bool seen = false;
  Image image{};
};

class Watcher {
 public:
  /// Throws if a title names no stage of the screen.
  explicit Watcher(std::span<const std::string> titles);

  /// For a frame that has been rendered as far as `last`.
  const std::vector<Watch>& draw(const StageContext& context, Stage last);

  [[nodiscard]] const std::vector<Watch>& watches() const { return watches_; }

  /// Throws, with a suggestion, if no pixel of any frame has had one of the values.
  void require_all_seen() const;

 private:
  class Painter;

  std::vector<Watch> watches_;
  /// Of what the stages have traced in a sample of the pixels.
  std::set<std::string_view> names_;
};

}  // namespace assay
