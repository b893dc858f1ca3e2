#include "pipeline/renderer.hpp"

#include <chrono>

#include "core/float_mode.hpp"

namespace assay {

Renderer::Renderer(const Workers& workers, Isa isa, const Profile& profile)
    : workers_(workers), isa_(isa), profile_(profile) {
  require_isa(isa);
}

StageTimes Renderer::render(const Frame& frame) {
  using Clock = std::chrono::steady_clock;
  memory_.targets.allocate(frame.size);
  StageTimes times{};
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    const Clock::time_point start = Clock::now();
    repeat(static_cast<Stage>(stage), frame);
    times[stage] = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }
  return times;
}

void Renderer::repeat(Stage stage, const Frame& frame) {
  const DefaultFloatMode float_mode;
  with_isa(isa_, [&](auto isa) { run_stage<isa()>(stage, {frame, profile_, workers_, memory_}); });
}

}  // namespace assay
