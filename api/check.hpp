// The checker, as calls. Each throws a `std::exception` with a whole message at bad input.
#pragma once

#include "api/debugger.hpp"

namespace assay {

struct CheckOptions {
  /// The candidate's device. Without it and `api`, the dump says.
  std::string profile;
  /// "vulkan", "d3d12" or "metal": judge by that API's limits alone.
  std::string api;
  /// A file that says how the dump's files are named and stored.
  std::filesystem::path mapping;
  /// Stages, targets, channels such as "gbuffer.albedo.a", and "material:NAME".
  std::vector<std::string> external;
  /// Fill in the failures' pictures and traces.
  bool illustrate = false;
  /// Measure the legal ranges at every pixel, and not at a sample.
  bool survey_all = false;
};

/// One channel of one texel. A UNORM or integer target has codes, and the others have values.
struct Finding {
  std::array<int, 2> pixel{};
  /// "r", "g", "b", "a", "value", "object" or "triangle".
  std::string channel;
  /// Where a hard step can go either way, this is the side nearest to what was found.
  double low = 0;
  double high = 0;
  /// It may be NaN or infinite.
  double found = 0;
  /// Of the surface that the reference has there. Empty for none.
  std::string object;
  std::string material;
};

struct CheckFailure {
  enum class Kind { range, bias, size, missing };

  Kind kind = Kind::range;
  int frame = 0;
  std::string stage;
  /// Or the name of a value.
  std::string target;
  /// How many are out of range, or lean one way.
  std::size_t pixels = 0;
  /// None for `size` and `missing`.
  std::optional<Finding> worst;
  /// One sentence, with the worst pixel's range and what was found.
  std::string description;
  /// A known mistake that explains it, as a key such as "flipped_rows" and as a sentence. Or empty.
  std::string diagnosis;
  std::string advice;
  /// Earlier stages that were not dumped, and so may be at fault in its place.
  std::vector<std::string> other_suspects;
  /// The words of a command that reproduces it, from "assay" on. They are not quoted. Or empty.
  std::vector<std::string> replay;

  /// PNG files of one size. With `illustrate`, the first few failures have them.
  struct Pictures {
    std::array<int, 2> size{};
    std::string golden, candidate, difference;
    /// What the colours of `difference` mean.
    std::string legend;
  };
  std::optional<Pictures> pictures;
  /// With `illustrate`: the worst pixel's path through the stage, on the candidate's inputs.
  PixelTrace trace;
};

constexpr std::array<std::string_view, 4> names_of(CheckFailure::Kind /*unused*/) {
  return {"range", "bias", "size", "missing"};
}

enum class Outcome { passed, failed, external, unchecked };

constexpr std::array<std::string_view, 4> names_of(Outcome /*unused*/) {
  return {"passed", "failed", "external", "unchecked"};
}

struct TargetVerdict {
  /// Or the name of a value.
  std::string target;
  std::string stage;
  Outcome outcome = Outcome::unchecked;
  /// Why it is unchecked, or what is left out of it or makes its ranges wider. Or empty.
  std::string note;

  std::size_t texels = 0;
  /// Of those: equal to the reference's; legal only on the other side of a hard step; out of range;
  /// and left to an external material.
  std::size_t identical = 0;
  std::size_t excused = 0;
  std::size_t failed = 0;
  std::size_t unchecked = 0;

  /// Of the surveyed texels that anything covers.
  struct Survey {
    std::size_t texels = 0;
    /// The share at which either side of a hard step would be accepted.
    double excusable = 0;
    /// Of the widest channel's legal range: its last code less its first.
    std::int64_t median_width = 0;
    std::int64_t p99_width = 0;
    /// Those at which the reference itself is out of range. Any is a fault in assay.
    std::size_t leaks = 0;
  };
  Survey survey;
};

struct FrameVerdict {
  int frame = 0;
  /// Every target in the pipeline's order, and then the named values.
  std::vector<TargetVerdict> targets;
};

struct Verdict {
  std::array<int, 2> size{};
  /// The dump's own name for it, or empty.
  std::string device;
  /// A profile's name, or an API's.
  std::string bounds;
  /// Otherwise `bounds` is an API, whose limits are looser and unmeasured.
  bool measured = false;
  std::vector<FrameVerdict> frames;
  /// By frame, and then in the pipeline's order. So the first names the stage at fault.
  std::vector<CheckFailure> failures;
  /// Wall time of judging alone, without reading files or rendering earlier frames.
  double judging_ms = 0;
};

/// `golden` is a set or an input. Of `options`, the profile is not used.
Verdict check(const std::filesystem::path& golden, const std::filesystem::path& candidate,
              const CheckOptions& how, const Options& options);

struct PixelVerdict {
  /// On the candidate's inputs.
  PixelTrace trace;

  struct Target {
    std::string target;
    /// `passed`, `failed` or `external`.
    Outcome outcome = Outcome::passed;
    std::vector<Finding> channels;
  };
  /// Those that were dumped.
  std::vector<Target> targets;
  /// Those of the frame's failures whose worst pixel this is.
  std::vector<CheckFailure> failures;
};

/// With a `target` that is not the screen's size, the pixel is one of its texels.
PixelVerdict check_pixel(const std::filesystem::path& golden,
                         const std::filesystem::path& candidate, const PixelQuery& query,
                         const std::string& target, const CheckOptions& how,
                         const Options& options);

}  // namespace assay
