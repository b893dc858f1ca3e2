// Where the time of a stage goes: by draw, by place on the screen, and by thread.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

namespace assay {

/// Milliseconds from some fixed moment.
inline double clock_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

struct Tally {
  /// Summed over the threads.
  double ms = 0;
  /// Submitted, whether or not they are seen.
  std::size_t triangles = 0;
  /// Shaded, each for one triangle.
  std::size_t quads = 0;
  /// The lanes that were worked on, and those whose result was kept.
  std::size_t lanes = 0;
  std::size_t pixels = 0;
  /// One for each lane of a filtered read or a shadow comparison.
  std::size_t texture_reads = 0;

  Tally& operator+=(const Tally& other);
};

/// Any thread may add to it.
class Meter {
 public:
  /// The account of work that belongs to no draw.
  static constexpr std::size_t shared = SIZE_MAX;

  struct Job {
    std::string_view name;
    int thread;
    double start_ms;
    double end_ms;
  };

  /// Time spent on the tile that has this pixel of the target.
  struct Patch {
    int x;
    int y;
    double ms;
  };

  struct Charge {
    std::size_t account;
    Tally tally;
  };

  void add(std::span<const Charge> charges, std::span<const Patch> patches);
  void add(const Job& job);

  [[nodiscard]] const std::map<std::size_t, Tally>& accounts() const { return accounts_; }
  [[nodiscard]] const std::vector<Job>& jobs() const { return jobs_; }
  [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }

 private:
  std::mutex mutex_;
  std::map<std::size_t, Tally> accounts_;
  std::vector<Job> jobs_;
  std::vector<Patch> patches_;
};

/// Divides one thread's time among accounts. Without a meter it never reads the clock.
class Stopwatch {
 public:
  explicit Stopwatch(Meter* meter)
      : meter_(meter), start_(meter != nullptr ? clock_ms() : 0), lap_(start_) {}
  /// Only now is the meter told, so that threads seldom wait for it.
  ~Stopwatch();
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

  /// Takes the time since the last charge, and empties the tally.
  void charge(std::size_t account, Tally& tally) {
    if (meter_ != nullptr) record(account, tally);
  }

  void charge(std::size_t account, Tally&& tally = {}) { charge(account, tally); }

  /// Puts all that was charged since the last call at this pixel.
  void place(int x, int y) {
    if (meter_ != nullptr) record(x, y);
  }

 private:
  void record(std::size_t account, Tally& tally);
  void record(int x, int y);

  Meter* meter_;
  double start_;
  double lap_;
  std::vector<Meter::Charge> charges_;
  std::vector<Meter::Patch> patches_;
};

}  // namespace assay
