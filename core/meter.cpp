#include "core/meter.hpp"

#include <utility>

namespace assay {

Tally& Tally::operator+=(const Tally& other) {
  ms += other.ms;
  triangles += other.triangles;
  quads += other.quads;
  lanes += other.lanes;
  pixels += other.pixels;
  texture_reads += other.texture_reads;
  return *this;
}

void Meter::add(std::size_t account, const Tally& tally) {
  const std::scoped_lock lock(mutex_);
  accounts_[account] += tally;
}

void Meter::add(const Job& job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(job);
}

void Meter::add(const Patch& patch) {
  const std::scoped_lock lock(mutex_);
  patches_.push_back(patch);
}

void Stopwatch::record(std::size_t account, Tally& tally) {
  const double now = clock_ms();
  tally.ms = now - std::exchange(lap_, now);
  meter_->add(account, std::exchange(tally, {}));
}

}  // namespace assay
