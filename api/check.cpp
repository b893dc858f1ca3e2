#include "api/check.hpp"

#include <chrono>

#include "api/examination.hpp"
#include "api/replay.hpp"
#include "golden/exact_check.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// What to render: the golden itself, or the input that it was made from.
struct Golden {
  fs::path input;
  Options options;
  std::optional<Manifest> set;
};

Golden open_golden(const fs::path& golden, Options options) {
  options.profile = name_of(Device::neutral);
  if (!is_golden_set(golden)) return {golden, options, std::nullopt};
  const Manifest set = open_golden_set(golden, options);
  const fs::path input = fs::weakly_canonical(golden / set.input);
  if (!fs::exists(input)) {
    fail(
        "{}: its input {} is not there. Legal ranges are worked out from it, so only --exact can "
        "do without",
        golden.string(), input.string());
  }
  options.size = {set.size.width, set.size.height};
  options.overrides = set.overrides;
  options.until = set.until;
  if (!options.frames) options.frames = {set.frames.begin()->first, set.frames.rbegin()->first};
  return {input, options, set};
}

class Checker {
 public:
  Checker(const fs::path& golden, const fs::path& candidate, const CheckOptions& how,
          const Options& options)
      : golden_path_(golden),
        candidate_(candidate),
        golden_(open_golden(golden, options)),
        run_(golden_.input, golden_.options),
        dump_(candidate, how.mapping, run_.frames()[1], options.warn),
        external_(read_external(how)),
        renderer_(run_.workers(), run_.isa(), choose_bounds(how)),
        case_{run_.workers(),
              run_.isa(),
              std::bind_front(&Checker::frame_before, this),
              dump_,
              external_,
              how,
              renderer_,
              replay_arguments(how, options),
              golden.string()} {
    const std::string& until = golden_.options.until;
    if (!until.empty() && find_stop(run_.frame(run_.frames()[0]), until).draws != SIZE_MAX) {
      fail("{}: only --exact can stop after the draw \"{}\"", golden.string(), until);
    }
    choose_frames();
    choose_targets();
  }

  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] Verdict& verdict() { return verdict_; }

  /// Returns its number.
  int keep_last_frame() {
    frames_ = {frames_.back()};
    return frames_.back();
  }

  /// `examine` must run each judged frame's examination.
  void play(const std::function<void(Examination&)>& examine) {
    LooseHistory history;
    int number = run_.all_frames()[0];
    const auto take = [&](bool judged) {
      Frame frame = run_.frame(number);
      if (number == frames_.front()) external_.warn_of_unused(frame, golden_.options.warn);
      return Examination(case_, std::move(frame), std::move(history), judged, verdict_.failures);
    };
    for (const int judged : frames_) {
      const History dumped =
          number < judged ? History{dumped_before(judged, state_), dumped_before(judged, taa_)}
                          : History{};
      const bool has_state = dumped.sensor_state.size() != Size{};
      const bool needs_taa = std::ranges::any_of(all_targets, [&](const TargetInfo& target) {
        return target.stage >= Stage::taa && dump_.has(judged, target);
      });
      // Earlier frames are rendered only for a history that was not dumped.
      if (has_state && (dumped.taa.size() != Size{} || !needs_taa)) {
        number = judged;
        history.taa_known = false;
      }
      for (; number < judged; ++number) {
        Examination earlier = take(false);
        earlier.run();
        history = earlier.carry_on(!has_state);
      }
      resume_from(dumped, history);
      Examination examination = take(true);
      examine(examination);
      history = examination.carry_on(judged < frames_.back());
      ++number;
    }
  }

  /// So that a dump of too little never passes.
  void require_something(const FrameVerdict& frame) {
    const auto checked = [&](const std::string& glob) {
      return std::ranges::any_of(frame.targets, [&](const TargetVerdict& target) {
        return target.outcome <= Outcome::failed && glob_matches(glob, target.target);
      });
    };
    const std::vector<std::string>& globs = golden_.options.targets;
    for (const std::string& glob : globs.empty() ? std::vector<std::string>{"*"} : globs) {
      const auto first = std::ranges::find_if(frame.targets, [&](const TargetVerdict& target) {
        return glob_matches(glob, target.target);
      });
      // Its stage may run only in other frames.
      if (checked(glob) || first == frame.targets.end()) continue;
      CheckFailure& failure = verdict_.failures.emplace_back();
      failure.kind = CheckFailure::Kind::missing;
      failure.frame = frame.frame;
      failure.description =
          fmt::format("{} has nothing to check{} for frame {}", candidate_.string(),
                      globs.empty() ? "" : " among " + glob, frame.frame);
      if (globs.empty()) continue;
      failure.stage = first->stage;
      failure.target = first->target;
    }
  }

 private:
  [[nodiscard]] std::optional<Frame> frame_before(int number) const {
    return number == run_.all_frames()[0] ? std::nullopt : std::optional(run_.frame(number - 1));
  }

  void resume_from(const History& dumped, LooseHistory& history) {
    const bool has_state = dumped.sensor_state.size() != Size{};
    const bool has_taa = dumped.taa.size() != Size{};
    if (!has_state && !has_taa) return;
    const History& own = renderer_.history();
    renderer_.resume(
        {has_state ? dumped.sensor_state : own.sensor_state, has_taa ? dumped.taa : own.taa});
    if (has_state) history.sensor_state.clear();
    history.taa_known = history.taa_known || has_taa;
  }

  [[nodiscard]] External read_external(const CheckOptions& how) const {
    std::vector<std::string> names = dump_.external();
    names.insert(names.end(), how.external.begin(), how.external.end());
    return within("external", [&] { return External(names); });
  }

  Profile choose_bounds(const CheckOptions& how) {
    const DumpDevice& device = dump_.device();
    const bool asked = !how.profile.empty() || !how.api.empty();
    const std::string& profile = asked ? how.profile : device.profile;
    const std::string& api = asked ? how.api : device.api;
    verdict_.size = {run_.size().width, run_.size().height};
    verdict_.device = device.name;
    verdict_.measured = !profile.empty();
    if (verdict_.measured) {
      verdict_.bounds = profile;
      return within(asked ? "--profile" : candidate_, [&] { return find_profile(profile); });
    }
    verdict_.bounds = api.empty() ? name_of(GraphicsApi::vulkan) : api;
    Profile any = unmeasured_profile(within(
        asked ? "--api" : candidate_, [&] { return from_name<GraphicsApi>(verdict_.bounds); }));
    // The reference itself has 8 bits of each, and must be legal.
    const auto declared = [&](int& bits, std::optional<int> own) {
      bits = asked ? bits : std::min(own.value_or(bits), 8);
    };
    declared(any.leeway.subpixel_bits, device.subpixel_bits);
    declared(any.leeway.subtexel_bits, device.subtexel_bits);
    declared(any.leeway.mipmap_bits, device.mipmap_bits);
    return any;
  }

  [[nodiscard]] std::vector<std::string> replay_arguments(const CheckOptions& how,
                                                          const Options& options) const {
    std::vector<std::string> words{"--candidate", candidate_.string()};
    const auto add = [&](const char* flag, const std::string& value) {
      if (!value.empty()) words.insert(words.end(), {flag, value});
    };
    if (options.size) {
      add("--size", fmt::format("{}x{}", options.size->front(), options.size->back()));
    }
    for (const std::string& change : options.overrides) add("--set", change);
    add("--profile", how.profile);
    add("--api", how.api);
    add("--mapping", how.mapping.string());
    for (const std::string& name : how.external) add("--external", name);
    return words;
  }

  void choose_frames() {
    if (!golden_.options.frames) frames_ = dump_.frames();
    if (frames_.empty()) {
      for (int number = run_.frames()[0]; number <= run_.frames()[1]; ++number) {
        frames_.push_back(number);
      }
    }
    const auto [first, last] = run_.all_frames();
    if (frames_.front() < first || frames_.back() > last) {
      fail("{}: has the frames {} to {}, but {} has only {} to {}", candidate_.string(),
           frames_.front(), frames_.back(), run_.input().string(), first, last);
    }
  }

  void choose_targets() {
    for (const TargetInfo& target : all_targets) {
      const std::string name(target.name);
      const bool in_set =
          !golden_.set || std::ranges::any_of(golden_.set->frames, [&](const auto& frame) {
            return frame.second.contains(name);
          });
      if (!in_set || std::ranges::count(run_.targets(), name, &TargetInfo::name) == 0) {
        external_.leave_out(target);
      }
    }
    run_.require_targets(frames_);
    if (!golden_.set) return;
    // The images are made again, but a set that has lost its own is not to be trusted.
    for (const int number : frames_) {
      const auto frame = golden_.set->frames.find(number);
      if (frame == golden_.set->frames.end()) {
        fail("{}: has no frame {}", golden_path_.string(), number);
      }
      const std::vector<std::pair<std::string, StoredTarget>> stored(frame->second.begin(),
                                                                     frame->second.end());
      run_.workers().for_each("read", stored.size(), [&](std::size_t i) {
        if (stored[i].second.format != watched_format) {
          read_golden(golden_path_, number, stored[i].first, stored[i].second);
        }
      });
    }
  }

  /// What a frame started from. It is empty if that was not dumped.
  [[nodiscard]] Image dumped_before(int number, const TargetInfo& target) const {
    const Size size = target.fixed_size == Size{} ? run_.size() : target.fixed_size;
    std::optional<DumpedImage> image;
    if (dump_.has(number - 1, target)) {
      image = dump_.read(number - 1, target, size);
    } else if (const std::vector<int> all = dump_.frames(); !all.empty() && all.front() == number) {
      image = dump_.read_history(target, size);
    }
    if (image && (image->image.size() != size || (image->channels & 7U) != 7)) {
      fail("{}: a history must be {}x{}, with red, green and blue", image->file.string(),
           size.width, size.height);
    }
    return image ? std::move(image->image) : Image();
  }

  const TargetInfo& state_ = find_target("sensor.state");
  const TargetInfo& taa_ = find_target("taa.color");
  fs::path golden_path_;
  fs::path candidate_;
  Verdict verdict_;
  Golden golden_;
  Run run_;
  Dump dump_;
  External external_;
  Renderer renderer_;
  CheckCase case_;
  std::vector<int> frames_;
};

}  // namespace

Verdict check(const fs::path& golden, const fs::path& candidate, const CheckOptions& how,
              const Options& options) {
  const DefaultFloatMode float_mode;
  Checker checker(golden, candidate, how, options);
  Verdict& verdict = checker.verdict();
  checker.play([&](Examination& examination) {
    const auto start = std::chrono::steady_clock::now();
    checker.require_something(verdict.frames.emplace_back(examination.run()));
    verdict.judging_ms +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  });
  return std::move(verdict);
}

PixelVerdict check_pixel(const fs::path& golden, const fs::path& candidate, const PixelQuery& query,
                         const std::string& target, const CheckOptions& how,
                         const Options& options) {
  const DefaultFloatMode float_mode;
  Checker checker(golden, candidate, how, options);
  if (options.frames && options.frames->front() != options.frames->back()) {
    fail("--frame: give one frame, not a range");
  }
  if (query.follow != 0) fail("--follow: does not apply to a candidate");
  const int number = checker.keep_last_frame();
  // Only a target's name has a dot.
  const TargetInfo* const own =
      target.find('.') == std::string::npos
          ? nullptr
          : &within("--target", [&]() -> const TargetInfo& { return find_target(target); });
  const Size fixed_size = own == nullptr ? Size{} : own->fixed_size;
  require_valid_query(checker.run().input(),
                      fixed_size == Size{} ? checker.run().size() : fixed_size, query);

  std::vector<std::string> stages = query.stages;
  if (own != nullptr) stages.emplace_back(name_of(own->stage));
  require_run_stages(checker.run(), number, stages);

  const Vec2<int> pixel{query.pixel[0], query.pixel[1]};
  PixelVerdict result;
  checker.play([&](Examination& examination) {
    const FrameVerdict frame = examination.run([&](const StagePart& part) {
      if (part.targets.front().fixed_size == fixed_size) {
        examination.add_verdicts(part, pixel, result.targets);
      }
    });
    checker.require_something(frame);
    if (fixed_size == Size{}) {
      result.trace = examination.trace(pixel, query.stages);
    } else if (own->stage == Stage::sensor) {
      result.trace = examination.trace_sensor_column(pixel.x);
    }
  });
  for (CheckFailure& failure : checker.verdict().failures) {
    const bool is_target = failure.target.find('.') != std::string::npos;
    const bool same_size =
        (is_target ? find_target(failure.target).fixed_size : Size{}) == fixed_size;
    if (!failure.worst || (same_size && failure.worst->pixel == query.pixel)) {
      result.failures.push_back(std::move(failure));
    }
  }
  return result;
}

}  // namespace assay
