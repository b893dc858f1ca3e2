#include "pipeline/renderer.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

Image initial_sensor_state(const Frame& frame) {
  Image state(Format::rgba16f, {sensor_columns, 1});
  for (int column = 0; column < sensor_columns; ++column) {
    // In the sun, with no trend.
    const Vec3f shadow{0, 0.5F, 0};
    state.store(column, 0,
                with_alpha(column < color_columns ? frame.initial_sensor_color : shadow, 0));
  }
  return state;
}

}  // namespace

Stop find_stop(const Frame& frame, std::string_view name) {
  const auto stages = names_of(Stage{});
  std::vector<std::string> names(stages.begin() + 1, stages.end());
  if (std::ranges::count(names, name) > 0) return {from_name<Stage>(name)};
  for (std::size_t count = frame.draws.size(); count > 0; --count) {
    const Draw& draw = frame.draws[count - 1];
    for (const std::string& own : {draw.name(), draw.object_name, draw.material_name}) {
      if (own == name) {
        return {common(frame.materials[draw.material]).blends() ? Stage::effects : Stage::gbuffer,
                count};
      }
      if (names.size() < 200 && std::ranges::count(names, own) == 0) names.push_back(own);
    }
  }
  fail("no stage or draw is called \"{}\"; {}", name,
       suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

Renderer::Renderer(const Workers& workers, Isa isa, const Profile& profile)
    : workers_(workers), isa_(isa), profile_(profile) {
  require_isa(isa);
}

StageTimes Renderer::render(const Frame& frame, const Stop& stop) {
  const DefaultFloatMode float_mode;
  advance_history(frame);
  memory_.targets.allocate(frame.size, frame.stages);
  const StageTimes times = run_stages(frame, stop);
  stop_ = stop;
  complete_ = stop.stage == Stage::final;
  return times;
}

StageTimes Renderer::run_stages(const Frame& frame, const Stop& stop) {
  StageTimes times{};
  for (std::size_t stage = 0; stage <= static_cast<std::size_t>(stop.stage); ++stage) {
    if (!runs(frame.stages, static_cast<Stage>(stage))) continue;
    const double start = clock_ms();
    run_one(static_cast<Stage>(stage), frame, stop.draws);
    times[stage] = clock_ms() - start;
  }
  return times;
}

void Renderer::run_one(Stage stage, const Frame& frame, std::size_t draws) {
  const DefaultFloatMode float_mode;
  const StageContext context{frame, profile_, workers_, memory_,
                             std::min(draws, frame.draws.size())};
  with_isa(isa_, [&](auto isa) { run_stage<isa()>(stage, context); });
}

void Renderer::resume(const History& history) {
  memory_.history = history;
  complete_ = false;
}

void Renderer::advance_history(const Frame& frame) {
  History& history = memory_.history;
  if (frame.stands_alone()) {
    history = frame.history && !frame.cut ? *frame.history : History{};
  } else if (complete_) {
    std::swap(history.sensor_state, memory_.targets.sensor_state);
    std::swap(history.taa, memory_.targets.taa);
  }
  if (history.sensor_state.size() == Size{}) history.sensor_state = initial_sensor_state(frame);
  complete_ = false;
}

}  // namespace assay
