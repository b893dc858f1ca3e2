// The targets that are bounded together, and what is asked and answered about their texels.
#pragma once

#include <memory>

#include "check/codes.hpp"
#include "core/range_tracer.hpp"
#include "pipeline/stages.hpp"

namespace assay {

/// A stage's targets of one size.
struct StagePart {
  static constexpr std::size_t most_targets = 9;

  std::span<const TargetInfo> targets;
  /// Without the picture that reaches it. `screen_stages` show theirs only by running.
  std::vector<const TargetInfo*> known_inputs;

  /// The targets that it reads, of this frame.
  [[nodiscard]] std::vector<const TargetInfo*> inputs(const StageContext& context) const;
  [[nodiscard]] Stage stage() const { return targets.front().stage; }
  /// Then its blocks of four texels are quads. Otherwise they lie in a row.
  [[nodiscard]] bool draws_triangles() const;
  [[nodiscard]] Size block() const { return draws_triangles() ? Size{2, 2} : Size{4, 1}; }
  [[nodiscard]] Vec2<int> texel(Vec2<int> corner, int lane) const {
    return corner + (draws_triangles() ? Vec2<int>{lane & 1, lane >> 1} : Vec2<int>{lane, 0});
  }
  /// The lanes of a block that lie in an image.
  [[nodiscard]] unsigned lanes_inside(Vec2<int> corner, Size size) const;
};

/// In the pipeline's order.
const std::vector<StagePart>& all_parts();
const StagePart& part_with(const TargetInfo& target);

/// `target` must be one of `all_targets`, and no copy.
inline std::size_t index_of(const TargetInfo& target) { return &target - all_targets.data(); }

/// What a texel may hold, for one way through the hard steps.
struct Side {
  /// In the order of the part's targets.
  std::array<CodeRange, StagePart::most_targets> codes;
  /// Among the frame's, if it shows one.
  std::optional<std::size_t> draw;
  /// That draw's material is.
  bool external = false;
  /// Texels with different numbers have no vertex in common, or few.
  std::uint32_t patch = 0;
  /// In pixels: how far all of a mesh may be moved one way.
  float drift = 0;
  /// The value that was asked for, if this way has it.
  std::array<Interval, 4> value{};
  int value_count = 0;

  void take_value(const Tracer<Range>& trace, int lane);
  /// Of all that the tracer has seen stored.
  void take_stores(const StagePart& part, const Tracer<Range>& trace, int lane,
                   const Profile& profile);
};

/// For each lane. A lane with none cannot be judged.
using BlockSides = std::array<std::vector<Side>, 4>;

struct BlockQuery {
  Vec2<int> corner;
  unsigned lanes;
  /// The name of a value to bound as well.
  std::string_view value{};
};

/// Many threads may ask at once.
class Bounder {
 public:
  Bounder() = default;
  virtual ~Bounder() = default;
  Bounder(const Bounder&) = delete;
  Bounder& operator=(const Bounder&) = delete;

  /// Adds to `sides`.
  virtual void bound(const BlockQuery& query, BlockSides& sides) const = 0;
};

/// Calls `run(trace)` for the whole block, and again for each way through a lane's undecided
/// branches. After each, `take(lane, trace)` is called for the lanes that the run stands for.
void for_each_path(const RangeInputs& inputs, const BlockQuery& query,
                   const std::function<void(Tracer<Range>&)>& run,
                   const std::function<void(int, const Tracer<Range>&)>& take);

class Evidence;

/// `context` has the profile to bound by.
std::unique_ptr<Bounder> make_screen_bounder(const StagePart& part, const StageContext& context,
                                             const Evidence& evidence);
std::unique_ptr<Bounder> make_mesh_bounder(const StagePart& part, const StageContext& context,
                                           const Evidence& evidence);

}  // namespace assay
