#include "library/frames.hpp"

#include "bundle/writer.hpp"
#include "core/float_mode.hpp"

namespace assay::api {

std::string version() { return describe_version(); }

Warn or_stderr(const Warn& warn) {
  return warn ? warn : [](const std::string& text) { fmt::print(stderr, "warning: {}\n", text); };
}

int Frame::number() const { return state_->frame.number; }
int Frame::width() const { return state_->frame.size.width; }
int Frame::height() const { return state_->frame.size.height; }

bool Frame::State::follows(const std::shared_ptr<const State>& other) const {
  if (!other) return false;
  return source ? source == other->source && frame.number == other->frame.number + 1
                : previous.lock() == other;
}

void lead_up(const std::shared_ptr<const Frame::State>& last, const Frame::State& next,
             const std::function<void(const assay::Frame&)>& run) {
  if (next.frame.stands_alone() || next.follows(last)) return;
  if (!next.source) {
    fail("the built frame {} needs its history, so it must come straight after the frame before it",
         next.frame.number);
  }
  const bool resumes =
      last && last->source == next.source && last->frame.number < next.frame.number;
  for (int number = resumes ? last->frame.number + 1 : next.source->all_frames[0];
       number < next.frame.number; ++number) {
    run(next.source->frame(number));
  }
}

struct Input::State : FrameSource {};

Input::Input(const std::filesystem::path& path, const LoadOptions& options) {
  Options own;
  if (options.size) own.size = {options.size->front(), options.size->back()};
  own.overrides = options.overrides;
  own.warn = or_stderr(options.warn);
  state_ = std::make_shared<const State>(State{open_source(path, own)});
}

int Input::first_frame() const { return state_->all_frames[0]; }
int Input::last_frame() const { return state_->default_frames[1]; }

Frame Input::frame(int number) const {
  const auto [first, last] = state_->all_frames;
  if (number < first || number > last) {
    fail("{}: has the frames {} to {}, and not {}", state_->file.string(), first, last, number);
  }
  return Frame(
      std::make_shared<const Frame::State>(Frame::State{state_->frame(number), state_, {}}));
}

void write_bundle(const std::vector<Frame>& frames, const std::filesystem::path& folder) {
  const DefaultFloatMode float_mode;
  if (frames.empty()) fail("{}: a bundle needs a frame", folder.string());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Frame::State& own = *frames[i].state();
    if (!(i == 0 ? own.frame.stands_alone() : own.follows(frames[i - 1].state()))) {
      fail("{}: frame {} does not come straight after the frame before it", folder.string(),
           own.frame.number);
    }
  }
  BundleWriter writer(folder);
  for (const Frame& frame : frames) writer.add_frame(frame.state()->frame);
  writer.commit({frames.front().number(), frames.back().number()});
}

}  // namespace assay::api
