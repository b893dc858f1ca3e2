// The commands, as calls. Each throws a `std::exception` with a whole message at bad input.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct Progress {
  std::filesystem::path input;
  int frame;
  int last_frame;
};

struct Options {
  std::optional<std::array<std::int64_t, 2>> size;
  /// The first and the last. By default, the scene's last alone.
  std::optional<std::array<int, 2>> frames;
  /// Each is "/json/pointer=VALUE".
  std::vector<std::string> overrides;
  /// Globs. None means all.
  std::vector<std::string> targets;
  /// For `render`: traced values to write as images, each "NAME" or "NAME@STAGE".
  std::vector<std::string> watched;
  /// A stage or a draw, after which the frames stop.
  std::string until;
  /// 0 is one for each core.
  int threads = 0;
  /// By default, the fastest that the CPU has.
  std::string isa;
  std::string profile = "neutral";
  std::function<void(const std::string&)> warn = [](const std::string& /*warning*/) {};
  /// Is called as each frame begins, and with nothing when an input is done with.
  std::function<void(const std::optional<Progress>&)> progress = [](const auto& /*progress*/) {};
};

struct RenderResult {
  std::array<int, 2> size;
  std::array<int, 2> frames;
  std::vector<std::string> targets;
  std::vector<std::string> watched;
  /// Wall time. Rendering includes the frames that only make history.
  double loading_ms;
  double rendering_ms;
  double writing_ms;
};

RenderResult render(const std::filesystem::path& input, const std::filesystem::path& folder,
                    const Options& options);

struct ExportResult {
  std::array<int, 2> size;
  /// The chosen frames, and those before them that make their history.
  std::array<int, 2> frames;
  std::size_t files;
  std::size_t bytes;
};

ExportResult export_bundle(const std::filesystem::path& input, const std::filesystem::path& folder,
                           const Options& options);

struct CheckResult {
  struct Failure {
    int frame;
    std::string target;
    std::optional<std::array<int, 2>> pixel;
    std::size_t differing_pixels;
    std::string description;
  };

  std::size_t compared = 0;
  /// By frame, and then in the pipeline's order.
  std::vector<Failure> failures;
};

/// `golden` is a set, or an input to render.
CheckResult check_exact(const std::filesystem::path& golden, const std::filesystem::path& candidate,
                        const Options& options);

struct FaceBake {
  /// One model, or two masks or more.
  std::vector<std::filesystem::path> inputs;
  /// For masks. By default they are spread evenly from 0 to 180.
  std::vector<double> degrees;
  /// For a model: takes only the parts with this material.
  std::string material;
};

void bake_face_sdf(const FaceBake& bake, const std::filesystem::path& output,
                   const Options& options);

/// The release, the stages' versions and the ISAs that this CPU can run.
std::string describe_version();

/// A JSON Schema.
std::string describe_scenes();

}  // namespace assay
