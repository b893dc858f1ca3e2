// As much of core/platform.cpp and core/workers.cpp as the stages call, for MinGW and without TBB.
#include <xmmintrin.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <new>
#include <vector>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/platform.hpp"
#include "core/workers.hpp"

namespace assay {

bool cpu_supports(Isa isa) {
  if (isa != Isa::ASSAY_ONLY_VECTOR_ISA) return isa == Isa::scalar;
  if (isa == Isa::sse4) return __builtin_cpu_supports("sse4.2");
  if (isa == Isa::avx2) return __builtin_cpu_supports("avx2");
  return __builtin_cpu_supports("avx512vl");
}

// MinGW's `fesetenv` neither resets nor restores MXCSR, which holds the mode of SSE and AVX.
DefaultFloatMode::DefaultFloatMode() {
  constexpr unsigned default_mxcsr = 0x1F80;
  std::fegetenv(&saved_);
  saved_.__mxcsr = _mm_getcsr();
  std::fesetenv(FE_DFL_ENV);
  _mm_setcsr(default_mxcsr);
}

DefaultFloatMode::~DefaultFloatMode() {
  std::fesetenv(&saved_);
  _mm_setcsr(saved_.__mxcsr);
}

void* allocate_pages(std::size_t bytes) { return operator new (bytes, std::align_val_t{64}); }

void free_pages(void* memory, std::size_t /*bytes*/) {
  operator delete (memory, std::align_val_t{64});
}

struct Workers::Arena {
  int threads;
};

Workers::Workers(int threads) : arena_(std::make_unique<Arena>(Arena{threads})) {
  if (threads < 1) fail("the thread count must be given, and is {}", threads);
}

Workers::~Workers() = default;

int Workers::threads() const { return arena_->threads; }

void Workers::for_each(std::string_view /*name*/, std::size_t count,
                       const std::function<void(std::size_t)>& job) const {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    const DefaultFloatMode mode;
    for (std::size_t index = next++; index < count; index = next++) job(index);
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads(), count); ++i) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace assay
