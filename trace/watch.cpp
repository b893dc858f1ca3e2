#include "trace/watch.hpp"

#include <mutex>

#include "core/error.hpp"
#include "core/names.hpp"
#include "pipeline/loops.hpp"
#include "trace/traced_stages.hpp"

namespace assay {

/// Runs one stage over the screen, and copies the watched values out of its recordings.
class Watcher::Painter final : public Program {
 public:
  Painter(Watcher& watcher, Stage stage, const StageContext& context)
      : watcher_(watcher), stage_(stage), context_(context) {
    for (Watch& watch : watcher.watches_) {
      if (watch.stage.value_or(stage) == stage) watches_.push_back(&watch);
    }
  }

  void run() {
    if (watches_.empty()) return;
    if (const TracedSpan span = traced_span(stage_, context_)) {
      for_each_span(context_, [&](int x, int y, Tracer<Lanes>& /*trace*/) {
        Recording recording;
        span(x, y, recording);
        const Ints columns = lane_indices() + x;
        paint(recording, columns, y, columns < context_.frame.size.width);
      });
    }
    pass_ = TracedPass::of(stage_, context_);
    // This stores the very depth and stencil that are there.
    if (pass_) rasterize(pass_->pass(), *this, context_.memory.bins, context_.workers);
  }

  void open(Tile& tile) const override { pass_->program().open(tile); }

  [[nodiscard]] Mask survivors(const Fragments& fragments, Tally& tally) const override {
    return pass_->program().survivors(fragments, tally);
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    Recording recording;
    pass_->interpolate(fragments, recording);
    pass_->discard(fragments, recording);
    pass_->shade(fragments, tile, recording);
    paint(recording, fragments.x, fragments.y, fragments.live);
  }

 private:
  static Rgba<float> texel_of(const Recording::Components& value, int lane) {
    const auto part = [&](int i) { return i < value.count ? value.parts[i][lane].value : 0; };
    if (value.count == 1) return with_alpha(grey(part(0)), 1.0F);
    return {part(0), part(1), part(2), value.count == 4 ? part(3) : 1};
  }

  void paint(const Recording& recording, const Ints& x, const Ints& y, const Mask& live) const {
    for_each_bit(mask_bits(live), [&](int lane) {
      const bool sampled = x[lane] % 4 == 0 && y[lane] % 4 == 0;
      std::vector<std::string_view> names;
      std::vector<Watch*> found;
      const auto offer = [&](std::string_view name, const Rgba<float>& texel) {
        if (sampled) names.push_back(name);
        for (Watch* const watch : watches_) {
          if (watch->name != name) continue;
          watch->image.store(x[lane], y[lane], texel);
          found.push_back(watch);
        }
      };
      for_each_event(recording, lane, [&]<class Event>(const Event& event) {
        if constexpr (std::is_same_v<Event, Recording::Value>) {
          offer(event.name, texel_of(event.value, lane));
        } else if constexpr (std::is_same_v<Event, Recording::Branch>) {
          offer(event.name, with_alpha(grey(event.condition[lane].value ? 1.0F : 0.0F), 1.0F));
        }
      });

      if (names.empty() && found.empty()) return;
      const std::scoped_lock lock(mutex_);
      watcher_.names_.insert(names.begin(), names.end());
      for (Watch* const watch : found) {
        watch->seen = true;
        watch->stage = stage_;
      }
    });
  }

  Watcher& watcher_;
  Stage stage_;
  const StageContext& context_;
  std::vector<Watch*> watches_;
  std::unique_ptr<TracedPass> pass_;
  mutable std::mutex mutex_;
};

Watcher::Watcher(std::span<const std::string> titles) {
  std::vector<std::string_view> stages;
  for (const Stage stage : traced_stages) {
    if (stage != Stage::sensor) stages.push_back(name_of(stage));
  }
  for (const std::string& title : std::set(titles.begin(), titles.end())) {
    const std::size_t at = title.find('@');
    Watch& watch = watches_.emplace_back(Watch{title, title.substr(0, at), std::nullopt});
    if (watch.name.empty() || watch.name.find_first_not_of(
                                  "abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      fail("\"{}\" is not the name of a value, such as sdf_threshold or n_dot_l@lighting", title);
    }
    if (at != std::string::npos) {
      watch.stage = from_name<Stage>(stages[index_of_name(title.substr(at + 1), stages)]);
    }
  }
}

const std::vector<Watch>& Watcher::draw(const StageContext& context, Stage last) {
  for (Watch& watch : watches_) watch.image = Image(Format::rgba32f, context.frame.size);
  for (const Stage stage : traced_stages) {
    if (stage <= last) Painter(*this, stage, context).run();
  }
  return watches_;
}

void Watcher::require_all_seen() const {
  for (const Watch& watch : watches_) {
    if (watch.seen) continue;
    fail("no pixel has the value \"{}\"; {}", watch.title,
         suggest(watch.name, std::vector(names_.begin(), names_.end())));
  }
}

}  // namespace assay
