#include "core/range_tracer.hpp"

#include "core/four.hpp"

namespace assay {

Maybe Tracer<Range>::branch(std::string_view name, Maybe condition) {
  const unsigned open = condition.can_hold & condition.can_fail & active;
  undecided |= open;
  if (path.lane >= 0 && (open >> path.lane & 1U) != 0 && steps_taken < BranchPath::longest) {
    const bool holds = (path.sides >> steps_taken++ & 1U) != 0;
    (holds ? condition.can_fail : condition.can_hold) &= ~(1U << path.lane);
  }
  if (!name.empty() && name == watched_name) watch(select(condition, 1.0F, 0.0F));
  return condition;
}

std::optional<BranchPath> Tracer<Range>::next_path() const {
  for (int step = steps_taken - 1; step >= 0; --step) {
    const unsigned bit = 1U << step;
    if ((path.sides & bit) == 0) return BranchPath{path.lane, (path.sides & (bit - 1)) | bit};
  }
  return std::nullopt;
}

void Tracer<Range>::watch(const Components& value) {
  for (int i = 0; i < value.count; ++i) {
    watched.parts[i] = i < watched.count
                           ? select({active, ~active & 15}, value.parts[i], watched.parts[i])
                           : value.parts[i];
  }
  watched.count = value.count;
  has_watched |= active;
}

Range hard_floor(const Range& x, Tracer<Range>& trace) {
  const Range whole = floor(x);
  const unsigned two = four::to_mask(whole.high - whole.low == 1);
  const Maybe upper = trace.branch("", {two, 15});
  return select({two, ~two & 15}, select(upper, {whole.high, whole.high}, {whole.low, whole.low}),
                whole);
}

Rgba<Range> as_read(const Rgba<Lanes>& /*values*/, const Texels& from, Tracer<Range>& trace) {
  std::array<Rgba<Interval>, 4> t;
  for (int lane = 0; lane < 4; ++lane) {
    t[lane] = trace.inputs.texel(from.image, from.x[lane], from.y[lane]);
  }
  const auto channel = [&](Interval Rgba<Interval>::*c) {
    return Range(FourFloats{(t[0].*c).low, (t[1].*c).low, (t[2].*c).low, (t[3].*c).low},
                 FourFloats{(t[0].*c).high, (t[1].*c).high, (t[2].*c).high, (t[3].*c).high});
  };
  using Texel = Rgba<Interval>;
  return {channel(&Texel::r), channel(&Texel::g), channel(&Texel::b), channel(&Texel::a)};
}

Range as_read(const Ints& field, const Texels& from, Tracer<Range>& trace) {
  const Range code = as_read(Rgba<Lanes>{}, from, trace).r;
  const unsigned known = four::to_mask(code.low == code.high);
  return select({known, ~known & 15}, Range(to_float(field)), Interval{0, 255});
}

}  // namespace assay
