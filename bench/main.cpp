// Each case runs on one thread, once for each ISA. `gain` is its speed over scalar in the same run.
#include <benchmark/benchmark.h>

#include <chrono>

#include "animation/animator.hpp"
#include "bake/light2d_file.hpp"
#include "bench/depth_pass.hpp"
#include "bench/workloads.hpp"
#include "core/names.hpp"
#include "pipeline/renderer.hpp"

namespace assay {
namespace {

using Work = std::function<void()>;
/// Does what is not to be timed, and gives what is.
using Prepare = std::function<Work(Isa, const Workers&)>;

double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void add_case(const std::string& name, const Prepare& prepare) {
  const auto scalar_seconds = std::make_shared<double>(0);
  for (const Isa isa : available_isas()) {
    const auto run = [=](benchmark::State& state) {
      const Workers workers(1);
      const Work work = prepare(isa, workers);
      work();
      // The least of the runs, which other work on the machine disturbs least.
      double least = 1e9;
      while (state.KeepRunning()) least = std::min(least, seconds_of(work));
      if (isa == Isa::scalar) *scalar_seconds = least;
      state.counters["least_ms"] = least * 1000;
      if (*scalar_seconds > 0) state.counters["gain"] = *scalar_seconds / least;
    };
    benchmark::RegisterBenchmark(fmt::format("{}/{}", name, name_of(isa)).c_str(), run)
        ->Unit(benchmark::kMillisecond)
        ->Iterations(isa == Isa::scalar ? 5 : 15);
  }
}

/// One stage of the last of some frames.
Prepare stage_of(Stage stage, const std::function<std::vector<Frame>()>& make_frames) {
  return [=](Isa isa, const Workers& workers) -> Work {
    const std::vector<Frame> frames = make_frames();
    const auto renderer = std::make_shared<Renderer>(workers, isa, neutral_profile);
    for (const Frame& frame : frames) {
      renderer->render(frame, {&frame == &frames.back() ? stage : Stage::final});
    }
    return [=] { renderer->run_one(stage, frames.back()); };
  };
}

/// Binds as many points as the skin has vertices, and moves them once. `growth` is the time for
/// 100,000 over the time for 10,000.
void attach_at_two_sizes(benchmark::State& state) {
  std::array<double, 2> least{1e9, 1e9};
  while (state.KeepRunning()) {
    for (const int size : {0, 1}) {
      const Mesh skin = skinned_sheet(size == 0 ? 10'000 : 100'000);
      std::vector<Vec3d> points;
      points.reserve(skin.positions.size());
      for (const Vec4f& p : skin.positions) {
        points.push_back(as<double>(p.xyz()) + Vec3d{0.0013, 0.0007, 0.002});
      }
      least[size] =
          std::min(least[size], seconds_of([&] {
                     benchmark::DoNotOptimize(Attachment(skin, points).motions(skin.positions));
                   }));
    }
  }
  state.counters["ms_10k"] = least[0] * 1000;
  state.counters["ms_100k"] = least[1] * 1000;
  state.counters["growth"] = least[1] / least[0];
}

void add_cases() {
  add_case("depth_1m", [](Isa isa, const Workers& workers) -> Work {
    const Frame frame = sheets_frame(1'000'000, DrawOrder::front_to_back);
    const auto memory = std::make_shared<RenderMemory>();
    memory->targets.depth = Image(Format::d32, frame.size);
    return [=, &workers] {
      with_isa(isa, [&](auto tag) { draw_depth<tag()>(frame, *memory, workers); });
    };
  });
  for (const DrawOrder order : {DrawOrder::front_to_back, DrawOrder::shuffled}) {
    add_case(order == DrawOrder::shuffled ? "gbuffer_100k_shuffled" : "gbuffer_100k",
             stage_of(Stage::gbuffer, [=] { return std::vector{sheets_frame(100'000, order)}; }));
  }
  add_case("skin_100k",
           stage_of(Stage::deform, [] { return std::vector{skinned_frame(100'000)}; }));
  benchmark::RegisterBenchmark("attach", attach_at_two_sizes)
      ->Unit(benchmark::kMillisecond)
      ->Iterations(9);
  const auto doll = [] {
    const Animator animator(read_scene(ASSAY_SOURCE_DIR "/scenes/doll.json", {}, {}));
    return std::vector{animator.frame(0), animator.frame(1)};
  };
  for (const OwnStage& own : own_stages) {
    add_case(fmt::format("doll/{}", own.name), stage_of(own.stage, doll));
  }
  add_case("light2d", [](Isa isa, const Workers& workers) -> Work {
    const Light2d disc = read_light2d(ASSAY_SOURCE_DIR "/scenes/light2d/disc.json", {});
    return [=, &workers] { with_isa(isa, [&](auto tag) { trace_light2d<tag()>(disc, workers); }); };
  });
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  assay::add_cases();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
