#include "core/workers.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <optional>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/limits.hpp"

namespace assay {

struct Workers::Arena {
  std::optional<tbb::global_control> allowance;
  tbb::task_arena arena;
};

Workers::Workers(int threads) : arena_(std::make_unique<Arena>()) {
  if (threads < 0 || threads > limits::threads) {
    fail("the thread count must be 1 to {}, not {}", limits::threads, threads);
  }
  const int cores = tbb::info::default_concurrency();
  // Left to itself, TBB never starts more threads than there are cores.
  if (threads > cores) {
    arena_->allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  arena_->arena.initialize(threads == 0 ? cores : threads);
}

Workers::~Workers() = default;

int Workers::threads() const { return arena_->arena.max_concurrency(); }

void Workers::for_each(std::string_view name, std::size_t count,
                       const std::function<void(std::size_t)>& job) const {
  using Jobs = tbb::blocked_range<std::size_t>;
  std::atomic<std::size_t> next = 0;
  const auto run = [&](const Jobs& /*one*/) {
    const DefaultFloatMode mode;
    const double start = meter_ != nullptr ? clock_ms() : 0;
    job(next++);
    if (meter_ != nullptr) {
      meter_->add(
          Meter::Job{name, tbb::this_task_arena::current_thread_index(), start, clock_ms()});
    }
  };
  // Jobs differ greatly in cost, so each is handed out alone.
  arena_->arena.execute([&] { tbb::parallel_for(Jobs(0, count), run, tbb::simple_partitioner()); });
}

}  // namespace assay
