#include "check/named_values.hpp"

#include <atomic>
#include <cmath>

namespace assay {
namespace {

/// Calls `visit(row of blocks, pixel, sides)` for every `stride`th block along each axis.
template <class Visit>
void for_each_pixel(const Evidence& evidence, const StagePart& part, std::string_view name,
                    int stride, Visit visit) {
  const Size size = evidence.context().frame.size;
  const Size step{part.block().width * stride, part.block().height * stride};
  evidence.context().workers.for_each(
      "values", (size.height + step.height - 1) / step.height, [&](std::size_t row) {
        BlockSides sides;
        for (Vec2<int> corner{0, static_cast<int>(row) * step.height}; corner.x < size.width;
             corner.x += step.width) {
          const unsigned lanes = part.lanes_inside(corner, size);
          evidence.bound(part, {corner, lanes, name}, sides);
          for_each_bit(lanes, [&](int lane) {
            visit(row, part.texel(corner, lane), std::span<const Side>(sides[lane]));
          });
        }
      });
}

/// For the component that is furthest out.
TexelFinding compare_value(const Side& side, const DumpedValue& dumped, Vec2<int> at) {
  const auto found = std::bit_cast<std::array<float, 4>>(dumped.image.load(at.x, at.y));
  TexelFinding worst{.texel = at, .distance = -1, .draw = side.draw};
  for_each_bit(dumped.channels & ((1U << side.value_count) - 1), [&](int c) {
    Interval legal = side.value[c];
    if (dumped.clamped) legal = {saturate(legal.low), saturate(legal.high)};
    // A device may keep a subnormal number, or make it 0.
    const float slack =
        dumped.absolute + 0x1p-126F + (dumped.relative + 0x1p-21F) * max(-legal.low, legal.high);
    legal = {legal.low - slack, legal.high + slack};
    const float x = clamp(found[c], -unbounded, unbounded);
    const bool anything = legal.low <= -unbounded && legal.high >= unbounded;
    const float away = std::isnan(found[c]) && !anything
                           ? infinity
                           : max(max(legal.low - x, x - legal.high), 0.0F);
    if (static_cast<double>(away) <= worst.distance) return;
    const Vec4<double> wide = as<double>(Vec4f{legal.low, legal.high, found[c], away});
    worst = {at, c, wide.x, wide.y, wide.z, wide.w, side.draw};
  });
  return worst;
}

}  // namespace

bool has_value(const Evidence& evidence, const StagePart& part, std::string_view name) {
  const Size size = evidence.context().frame.size;
  std::atomic<bool> found = false;
  for_each_pixel(evidence, part, name, std::max(size.width, size.height) / 400 + 1,
                 [&](std::size_t /*row*/, Vec2<int> /*at*/, std::span<const Side> sides) {
                   if (std::ranges::any_of(sides, &Side::value_count)) found = true;
                 });
  return found;
}

TargetTally judge_value(const Evidence& evidence, const StagePart& part, std::string_view name,
                        const DumpedValue& dumped, Image& expected) {
  expected = Image(Format::rgba32f, dumped.image.size());
  std::vector<TargetTally> rows(dumped.image.size().height);
  for_each_pixel(
      evidence, part, name, 1, [&](std::size_t row, Vec2<int> at, std::span<const Side> sides) {
        // Where a surface without the value may win, a backend may leave anything.
        if (sides.empty() || !std::ranges::all_of(sides, &Side::value_count)) {
          return expected.store(at.x, at.y, dumped.image.load(at.x, at.y));
        }
        const Side& side = *std::ranges::min_element(
            sides, {}, [&](const Side& any) { return compare_value(any, dumped, at).distance; });
        const auto middle = [&](int c) {
          const Interval& own = side.value[side.value_count == 1 ? 0 : c];
          return (own.low + own.high) / 2;
        };
        expected.store(at.x, at.y,
                       {middle(0), middle(1), middle(2), side.value_count == 4 ? middle(3) : 1});

        TargetTally& tally = rows[row];
        ++tally.texels;
        const TexelFinding finding = compare_value(side, dumped, at);
        if (finding.distance <= 0) return;
        ++tally.failed;
        tally.failures.push_back(at);
        if (!tally.worst || finding.distance > tally.worst->distance) tally.worst = finding;
      });
  TargetTally all;
  for (const TargetTally& row : rows) {
    all.add(row);
    all.texels += row.texels;
  }
  all.differing = all.texels;
  return all;
}

}  // namespace assay
