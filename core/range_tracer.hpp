// How a stage that runs on `Range` meets the checker: what it reads, which side it takes at each
// hard step, and what it stores.
#pragma once

#include <optional>
#include <vector>

#include "core/image_rows.hpp"
#include "core/range.hpp"

namespace assay {

/// What the candidate's earlier stages have left, or may have left, in the renderer's images.
class RangeInputs {
 public:
  RangeInputs() = default;
  virtual ~RangeInputs() = default;
  RangeInputs(const RangeInputs&) = delete;
  RangeInputs& operator=(const RangeInputs&) = delete;

  /// As a shader reads it. The position is clamped to the image.
  [[nodiscard]] virtual Rgba<Interval> texel(const Image& image, int x, int y) const = 0;
};

/// One way through one lane's undecided branches.
struct BranchPath {
  /// Later branches hold both of their sides at once.
  static constexpr int longest = 6;

  /// With -1, every branch does.
  int lane = -1;
  /// Bit i is the side taken at the lane's undecided branch number i.
  unsigned sides = 0;
};

template <>
struct Tracer<Range> {
  using Components = Recorder<Range>::Components;

  struct Store {
    std::string_view target;
    /// With no components, the texel is `words`.
    Components value;
    std::array<Ints, 2> words;
  };

  class Group {
   public:
    Group(unsigned& active, unsigned where) : active_(active), outer_(active) { active_ &= where; }
    ~Group() { active_ = outer_; }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

   private:
    unsigned& active_;
    unsigned outer_;
  };

  const RangeInputs& inputs;
  BranchPath path{};
  /// The value to keep, if any.
  std::string_view watched_name{};

  std::vector<Store> stores{};
  Components watched{};
  /// Lanes, as bits: those that have the watched value, and those that met an undecided branch.
  unsigned has_watched = 0;
  unsigned undecided = 0;
  int steps_taken = 0;
  unsigned active = 15;

  template <class Value>
  void operator()(std::string_view name, const Value& value) {
    if (name == watched_name) watch(value);
  }

  void detail(std::string_view name, const auto& value) { (*this)(name, value); }
  Maybe branch(std::string_view name, Maybe condition);
  [[nodiscard]] Group group(std::string_view /*name*/, Maybe where = {15, 0}) {
    return {active, where.can_hold};
  }
  void read(const auto&... /*facts*/) {}
  void compare(const auto&... /*facts*/) {}

  void store(std::string_view target, const Components& value, const Ints& low,
             const Ints& high = 0) {
    stores.push_back({target, value, {low, high}});
  }

  void store_code(std::string_view target, const Ints& low, const Ints& high = 0) {
    store(target, {}, low, high);
  }

  /// After a run: the path to run next, until there is none.
  [[nodiscard]] std::optional<BranchPath> next_path() const;

 private:
  void watch(const Components& value);
};

Range hard_floor(const Range& x, Tracer<Range>& trace);

Rgba<Range> as_read(const Rgba<Lanes>& values, const Texels& from, Tracer<Range>& trace);
Range as_read(const Ints& field, const Texels& from, Tracer<Range>& trace);

// These bound only the active lanes, and allow the others anything.

Rgba<Range> sample_level(const Texture& texture, const Vec2<Range>& uv, const Range& lod,
                         const Profile& profile, Tracer<Range>& trace);
Rgba<Range> sample(const Texture& texture, const Vec2<Range>& uv, const Profile& profile,
                   Tracer<Range>& trace);
Range table_entry(const Texture& table, const Range& column, Tracer<Range>& trace);
Range sample_compare(const Image& depths, const Sampler& sampler, const Vec2<Range>& uv,
                     const Range& reference, const Profile& profile, Tracer<Range>& trace);

}  // namespace assay
