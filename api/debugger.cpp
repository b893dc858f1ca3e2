#include "api/debugger.hpp"

#include "api/picture.hpp"
#include "api/replay.hpp"
#include "core/names.hpp"
#include "core/texel_codes.hpp"

namespace assay {

PixelTrace trace_pixel(const std::filesystem::path& input, const PixelQuery& query,
                       const Options& options) {
  Replay replay(input, options, false);
  return replay.trace(replay.run().frames()[1], query);
}

std::array<PixelTrace, 2> trace_pixel_against(const std::filesystem::path& input,
                                              const PixelQuery& query, const Options& options,
                                              const std::vector<std::string>& changes) {
  std::optional<Replay> first(std::in_place, input, options, false);
  const int frame = first->run().frames()[1];
  first->require_valid(frame, query);

  std::filesystem::path other_input = input;
  Options other = options;
  other.frames = {frame, frame};
  for (const std::string& change : changes) {
    std::error_code not_a_path;
    if (change.starts_with('/') && change.find('=') != std::string::npos &&
        !std::filesystem::exists(change, not_a_path)) {
      other.overrides.push_back(change);
    } else if (change.find_first_of("./") != std::string::npos) {
      other_input = change;
    } else {
      within("--against", [&] { return find_profile(change); });
      other.profile = change;
    }
  }
  std::optional<Replay> second;
  within("--against",
         [&] { second.emplace(other_input, other, false).require_valid(frame, query); });

  PixelTrace own = first->trace(frame, query);
  first.reset();
  return {std::move(own), second->trace(frame, query)};
}

Debugger::Debugger(const std::filesystem::path& input, const Options& options)
    : replay_(std::make_unique<Replay>(input, options, true)) {
  replay_->targets(replay_->run().frames()[1]);
}

Debugger::~Debugger() = default;

Debugger::Overview Debugger::overview() const {
  const Run& run = replay_->run();
  Overview overview{{run.size().width, run.size().height},
                    run.all_frames()[0],
                    run.all_frames()[1] + 1,
                    run.frames()[1],
                    {}};
  for (const TargetInfo& target : all_targets) {
    const std::vector<std::string_view> channels = picture_channels(target.format);
    overview.targets.push_back({std::string(target.name),
                                std::string(name_of(target.format)),
                                target.fixed_size == Size{},
                                {channels.begin(), channels.end()}});
  }
  return overview;
}

PixelTrace Debugger::trace(int frame, const PixelQuery& query) {
  return replay_->trace(frame, query);
}

Debugger::Picture Debugger::picture(int frame, const std::string& target,
                                    const std::string& channel) {
  return make_picture(replay_->targets(frame).named(target), channel);
}

std::vector<std::string> Debugger::texels(int frame, const std::string& target,
                                          std::array<int, 4> box) {
  const Image& image = replay_->targets(frame).named(target);
  const auto [left, top, width, height] = box;
  constexpr int most = 128;
  if (std::ranges::min(box) < 0 || width > std::min(most, image.size().width - left) ||
      height > std::min(most, image.size().height - top)) {
    fail("the box must lie inside {}, and be at most {} texels a side", target, most);
  }
  std::vector<std::string> texels;
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) texels.push_back(describe_texel(image, x, y));
  }
  return texels;
}

}  // namespace assay
