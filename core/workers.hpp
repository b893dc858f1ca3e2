#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "core/meter.hpp"

namespace assay {

/// A fixed number of threads, each in the default floating-point mode while it works.
class Workers {
 public:
  /// 0 asks for one thread a core.
  explicit Workers(int threads);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] int threads() const;

  /// Starts `job` with each of 0 to `count - 1` in turn, and waits for them all.
  void for_each(std::string_view name, std::size_t count,
                const std::function<void(std::size_t)>& job) const;

  /// What their work is charged to, if anything.
  [[nodiscard]] Meter* meter() const { return meter_; }
  void set_meter(Meter* meter) { meter_ = meter; }

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
  Meter* meter_ = nullptr;
};

}  // namespace assay
