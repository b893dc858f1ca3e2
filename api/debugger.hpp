// The pixel debugger, as calls. Each throws a `std::exception` with a whole message at bad input.
#pragma once

#include <memory>

#include "api/assay.hpp"
#include "trace/difference.hpp"
#include "trace/node.hpp"

namespace assay {

struct PixelQuery {
  std::array<int, 2> pixel{};
  /// How many frames to go back, along the history that `taa` read.
  int follow = 0;
  /// None means all.
  std::vector<std::string> stages{};
};

/// In the one frame that `options` choose.
PixelTrace trace_pixel(const std::filesystem::path& input, const PixelQuery& query,
                       const Options& options);

/// The same pixel and frame, without and with some changes. Each change is a profile's name,
/// another input, or "/json/pointer=VALUE".
std::array<PixelTrace, 2> trace_pixel_against(const std::filesystem::path& input,
                                              const PixelQuery& query, const Options& options,
                                              const std::vector<std::string>& changes);

/// Keeps an input loaded and a frame rendered, for many questions. One thread may ask at a time.
class Debugger {
 public:
  struct Target {
    std::string name;
    std::string format;
    /// Otherwise its texels are not the screen's pixels.
    bool on_screen;
    /// Those that `picture` takes.
    std::vector<std::string> channels;
  };

  struct Overview {
    std::array<int, 2> size;
    int first_frame;
    /// One more than the last frame.
    int frame_count;
    /// The one that the options chose.
    int frame;
    std::vector<Target> targets;
  };

  struct Picture {
    std::string png;
    /// How the target's values became colours.
    std::string legend;
  };

  Debugger(const std::filesystem::path& input, const Options& options);
  ~Debugger();
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  [[nodiscard]] Overview overview() const;
  PixelTrace trace(int frame, const PixelQuery& query);
  Picture picture(int frame, const std::string& target, const std::string& channel);
  /// What some texels hold, in reading order. `box` is left, top, width and height.
  std::vector<std::string> texels(int frame, const std::string& target, std::array<int, 4> box);

 private:
  std::unique_ptr<class Replay> replay_;
};

}  // namespace assay
