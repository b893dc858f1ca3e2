#include "core/meter.hpp"

#include <algorithm>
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

void Meter::add(std::span<const Charge> charges, std::span<const Patch> patches) {
  const std::scoped_lock lock(mutex_);
  for (const Charge& charge : charges) accounts_[charge.account] += charge.tally;
  patches_.insert(patches_.end(), patches.begin(), patches.end());
}

void Meter::add(const Job& job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(job);
}

Stopwatch::~Stopwatch() {
  if (meter_ != nullptr) meter_->add(charges_, patches_);
}

void Stopwatch::record(std::size_t account, Tally& tally) {
  const double now = clock_ms();
  tally.ms = now - std::exchange(lap_, now);
  if (charges_.empty() || charges_.back().account != account) charges_.push_back({account, {}});
  charges_.back().tally += std::exchange(tally, {});
}

void Stopwatch::record(int x, int y) {
  const double ms = lap_ - std::exchange(start_, lap_);
  const auto known = std::ranges::find_if(
      patches_, [&](const Meter::Patch& patch) { return patch.x == x && patch.y == y; });
  (known == patches_.end() ? patches_.emplace_back(Meter::Patch{x, y, 0}) : *known).ms += ms;
}

}  // namespace assay
