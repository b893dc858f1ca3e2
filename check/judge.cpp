#include "check/judge.hpp"

#include <cstring>

namespace assay {
namespace {

using PartCodes = std::array<Codes, StagePart::most_targets>;
using Distances = std::array<std::int64_t, StagePart::most_targets>;

/// The target, the channel and the material.
using LeanKey = std::tuple<std::size_t, int, std::size_t>;

/// The rows that one thread takes at a time.
struct Band {
  static constexpr int rows = 16;

  std::vector<TargetTally> tallies;
  std::map<LeanKey, Lean> leans;
};

class PartJudge {
 public:
  PartJudge(const Evidence& evidence, const StagePart& part)
      : evidence_(evidence),
        context_(evidence.context()),
        part_(part),
        count_(part.targets.size()),
        size_(reference(0).size()) {
    for (const TargetInfo& target : part.targets) {
      channels_.push_back(evidence.judged_channels(target));
    }
  }

  [[nodiscard]] std::vector<TargetTally> run(bool survey_all) const {
    std::vector<Band> bands((size_.height + Band::rows - 1) / Band::rows,
                            {std::vector<TargetTally>(count_), {}});
    constexpr int sample = 4 * 2048;
    const int stride = survey_all ? 1 : size_.width * size_.height / sample + 1;
    context_.workers.for_each("judge", bands.size(), [&](std::size_t i) {
      judge_band(static_cast<int>(i) * Band::rows, stride, bands[i]);
    });

    Band& all = bands.front();
    for (const Band& band : std::span(bands).subspan(1)) {
      for (std::size_t i = 0; i < count_; ++i) all.tallies[i].add(band.tallies[i]);
      for (const auto& [key, lean] : band.leans) all.leans[key].add(lean);
    }
    for (const auto& [key, lean] : all.leans) test_lean(key, lean, all.tallies[std::get<0>(key)]);
    for (std::size_t i = 0; i < count_; ++i) {
      if (channels_[i] != 0) {
        all.tallies[i].texels = static_cast<std::size_t>(size_.width) * size_.height;
      }
    }
    return std::move(all.tallies);
  }

  [[nodiscard]] std::vector<TexelVerdict> verdicts(Vec2<int> texel, bool steady) const {
    const Size block = part_.block();
    const Vec2<int> corner{texel.x & -block.width, texel.y & -block.height};
    const int lane = (texel.y - corner.y) * block.width + texel.x - corner.x;
    BlockSides sides;
    evidence_.bound(part_, {corner, 1U << lane}, sides, steady);
    const PartCodes found = found_codes(texel);
    const Side* const side = nearest(sides[lane], found);
    std::vector<TexelVerdict> all(count_);
    for (std::size_t i = 0; i < count_; ++i) {
      all[i].unchecked = side == nullptr || side->external;
      if (side == nullptr) continue;
      all[i].passed = distances(*side, found)[i] == 0 || !differs(i, texel);
      for_each_bit(channels_[i],
                   [&](int c) { all[i].channels.push_back(finding(*side, i, c, texel)); });
    }
    return all;
  }

 private:
  [[nodiscard]] const Image& reference(std::size_t i) const {
    return context_.memory.targets.*part_.targets[i].image;
  }
  [[nodiscard]] const Image& candidate(std::size_t i) const {
    return evidence_.dumped(part_.targets[i]).image;
  }

  [[nodiscard]] PartCodes found_codes(Vec2<int> at) const {
    PartCodes codes{};
    for (std::size_t i = 0; i < count_; ++i) {
      if (channels_[i] != 0) codes[i] = codes_at(candidate(i), at.x, at.y);
    }
    return codes;
  }

  [[nodiscard]] PartCodes own_codes(Vec2<int> at) const {
    PartCodes codes{};
    for (std::size_t i = 0; i < count_; ++i) codes[i] = codes_at(reference(i), at.x, at.y);
    return codes;
  }

  /// The greatest in any judged channel.
  [[nodiscard]] std::int64_t distance(std::size_t i, const CodeRange& range,
                                      const Codes& codes) const {
    std::int64_t most = 0;
    for_each_bit(channels_[i], [&](int c) { most = std::max(most, range.distance(c, codes[c])); });
    return most;
  }

  [[nodiscard]] std::int64_t difference(std::size_t i, Vec2<int> at) const {
    if (channels_[i] == 0) return 0;
    return distance(i, CodeRange::only(codes_at(reference(i), at.x, at.y)),
                    codes_at(candidate(i), at.x, at.y));
  }

  [[nodiscard]] bool differs(std::size_t i, Vec2<int> at) const { return difference(i, at) > 0; }

  [[nodiscard]] Distances distances(const Side& side, const PartCodes& codes) const {
    Distances all{};
    for (std::size_t i = 0; i < count_; ++i) all[i] = distance(i, side.codes[i], codes[i]);
    return all;
  }

  [[nodiscard]] bool holds(const Side& side, const PartCodes& codes) const {
    return distances(side, codes) == Distances{};
  }

  /// All of a texel's targets must come from one side.
  [[nodiscard]] const Side* nearest(std::span<const Side> sides, const PartCodes& codes) const {
    const auto misfit = [&](const Side& side) {
      std::pair<int, std::int64_t> total{0, side.external ? 1 : 0};
      for (const std::int64_t own : distances(side, codes)) {
        total = {total.first + (own > 0 ? 1 : 0), total.second + 2 * own};
      }
      return total;
    };
    return sides.empty() ? nullptr : &*std::ranges::min_element(sides, {}, misfit);
  }

  [[nodiscard]] TexelFinding finding(const Side& side, std::size_t i, int channel,
                                     Vec2<int> at) const {
    const Format format = part_.targets[i].format;
    const Int found = codes_at(candidate(i), at.x, at.y)[channel];
    const CodeRange& range = side.codes[i];
    const bool on_screen = part_.targets[i].fixed_size == Size{};
    return {at,
            channel,
            shown_code(format, range.low[channel]),
            shown_code(format, range.high[channel]),
            shown_code(format, found),
            static_cast<double>(range.distance(channel, found)),
            side.draw || !on_screen ? side.draw : draw_at(context_, at)};
  }

  /// Counts the texels of a row that differ, and marks those that need their ranges.
  void compare_row(int y, Band& band, std::span<std::uint8_t> suspects) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (channels_[i] == 0) continue;
      const std::span<const std::uint8_t> own = reference(i).row(y);
      const std::uint8_t* const found = candidate(i).texel(0, y);
      const Format format = part_.targets[i].format;
      const std::size_t bytes = texel_bytes(format);
      for (int first = 0; first < size_.width; first += Image::row_alignment) {
        if (std::memcmp(own.data() + first * bytes, found + first * bytes,
                        Image::row_alignment * bytes) == 0) {
          continue;
        }
        for (int x = first; x < std::min(first + Image::row_alignment, size_.width); ++x) {
          const std::int64_t apart = difference(i, {x, y});
          band.tallies[i].differing += apart > 0 ? 1 : 0;
          // Half of a GPU's depths are an ulp off, and any triangle's range is wider than that.
          const bool rounding = format == Format::d32 && apart == 1 && is_covered({x, y});
          if (apart > 0 && !rounding) suspects[x] = 1;
        }
      }
    }
  }

  [[nodiscard]] bool is_covered(Vec2<int> at) const {
    if (part_.stage() == Stage::sensor) return true;
    if (part_.stage() == Stage::shadow) return codes_at(reference(0), at.x, at.y)[0] != 0xFFFF;
    return codes_at(context_.memory.targets.id, at.x, at.y)[0] != -1;
  }

  void judge_band(int top, int stride, Band& band) const {
    const Size block = part_.block();
    const std::size_t pitch = size_.width + 4;
    std::vector<std::uint8_t> suspects(pitch * block.height);
    BlockSides sides;
    for (int y = top; y < std::min(top + Band::rows, size_.height); y += block.height) {
      std::ranges::fill(suspects, 0);
      for (int row = 0; row < std::min(block.height, size_.height - y); ++row) {
        compare_row(y + row, band, std::span(suspects).subspan(row * pitch));
      }
      for (int x = 0; x < size_.width; x += block.width) {
        const std::uint8_t* const marks = &suspects[x];
        const std::uint8_t* const others = block.height == 1 ? marks + 2 : marks + pitch;
        const unsigned lanes = marks[0] | marks[1] << 1 | others[0] << 2 | others[1] << 3;
        const std::uint32_t scattered = (x * 0x9E3779B1U ^ y * 0x85EBCA6BU) * 0xC2B2AE35U;
        const bool sampled = (std::uint64_t{scattered} * stride) >> 32 == 0;
        if (lanes != 0 || sampled) judge_block({x, y}, lanes, sampled, sides, band);
      }
    }
  }

  void judge_block(Vec2<int> corner, unsigned suspects, bool sampled, BlockSides& sides,
                   Band& band) const {
    unsigned surveyed = 0;
    for_each_bit(sampled ? part_.lanes_inside(corner, size_) : 0, [&](int lane) {
      if (is_covered(part_.texel(corner, lane))) surveyed |= 1U << lane;
    });
    // Only varyings have errors that are as likely to go one way as the other. The ranges without
    // those are narrower and quicker, and most texels lie inside them.
    BlockSides steady;
    if (suspects != 0 && part_.draws_triangles() && part_.stage() != Stage::shadow) {
      evidence_.bound(part_, {corner, suspects}, steady, true);
      for_each_bit(suspects, [&](int lane) {
        if (is_plain(part_.texel(corner, lane), steady[lane])) suspects &= ~(1U << lane);
      });
    }
    if ((suspects | surveyed) == 0) return;
    evidence_.bound(part_, {corner, suspects | surveyed}, sides);
    for_each_bit(surveyed, [&](int lane) { survey(part_.texel(corner, lane), sides[lane], band); });
    for_each_bit(suspects, [&](int lane) {
      const Vec2<int> at = part_.texel(corner, lane);
      if (!is_plain(at, sides[lane])) return judge(at, sides[lane], band);
      if (steady[lane].size() == 1) vote(at, steady[lane][0], band);
    });
  }

  /// Legal, and on the reference's side of every step.
  [[nodiscard]] bool is_plain(Vec2<int> at, std::span<const Side> sides) const {
    const PartCodes found = found_codes(at);
    const PartCodes own = own_codes(at);
    return std::ranges::any_of(sides, [&](const Side& side) {
      return !side.external && holds(side, found) && holds(side, own);
    });
  }

  void judge(Vec2<int> at, std::span<const Side> sides, Band& band) const {
    const PartCodes found = found_codes(at);
    const Side* const side = nearest(sides, found);
    const bool legal = side != nullptr && holds(*side, found);
    for (std::size_t i = 0; i < count_; ++i) {
      TargetTally& tally = band.tallies[i];
      if (channels_[i] == 0) continue;
      if (side == nullptr || (legal && side->external)) {
        tally.unchecked += differs(i, at) ? 1 : 0;
      } else if (legal) {
        tally.excused += differs(i, at) ? 1 : 0;
      } else if (distance(i, side->codes[i], found[i]) > 0) {
        ++tally.failed;
        tally.failures.push_back(at);
        for_each_bit(channels_[i], [&](int c) {
          const auto away = static_cast<double>(side->codes[i].distance(c, found[i][c]));
          if (away > (tally.worst ? tally.worst->distance : 0)) {
            tally.worst = finding(*side, i, c, at);
          }
        });
      }
    }
  }

  void survey(Vec2<int> at, std::span<const Side> sides, Band& band) const {
    const PartCodes own = own_codes(at);
    const Side* const side = nearest(sides, own);
    if (side == nullptr || side->external) return;
    for (std::size_t i = 0; i < count_; ++i) {
      if (channels_[i] == 0) continue;
      CodeRange range = side->codes[i];
      bool excusable = false;
      for (const Side& other : sides) {
        if (distance(i, other.codes[i], own[i]) == 0) {
          range.add(other.codes[i]);
        } else {
          excusable = true;
        }
      }
      std::int64_t width = 0;
      for_each_bit(channels_[i], [&](int c) {
        width = std::max(width, std::int64_t{range.high[c]} - range.low[c]);
      });
      TargetTally& tally = band.tallies[i];
      ++tally.widths[width];
      tally.excusable += excusable ? 1 : 0;
      tally.leaks += distance(i, side->codes[i], own[i]) > 0 ? 1 : 0;
    }
  }

  void vote(Vec2<int> at, const Side& steady, Band& band) const {
    if (!steady.draw) return;
    const PartCodes found = found_codes(at);
    const PartCodes own = own_codes(at);
    for (std::size_t i = 0; i < count_; ++i) {
      if (part_.targets[i].format == Format::d32 || part_.targets[i].format == Format::rg32ui) {
        continue;
      }
      for_each_bit(channels_[i], [&](int c) {
        if (found[i][c] == own[i][c] || steady.codes[i].distance(c, found[i][c]) == 0) return;
        band.leans[{i, c, context_.frame.draws[*steady.draw].material}].add(
            at, found[i][c] - own[i][c], steady.patch, steady.drift);
      });
    }
  }

  void test_lean(const LeanKey& key, const Lean& lean, TargetTally& tally) const {
    if (!lean.is_significant()) return;
    const auto [i, channel, material] = key;
    const auto shows = [&, wanted = material](int x, int y) {
      // A blended surface leaves no id, so its differences are spread over all that is blended.
      if (part_.stage() == Stage::effects) return (*reference(1).texel(x, y) & flag::blended) != 0;
      const std::optional<std::size_t> draw = draw_at(context_, {x, y});
      return draw && context_.frame.draws[*draw].material == wanted;
    };
    const std::optional<double> mean =
        excess_lean(lean, reference(i), channel, context_.profile, shows);
    if (!mean || (tally.bias && std::abs(tally.bias->mean) >= std::abs(*mean))) return;
    const std::vector<TexelFinding> channels =
        verdicts(*lean.examples[*mean > 0 ? 1 : 0], true)[i].channels;
    tally.bias = {*std::ranges::find(channels, channel, &TexelFinding::channel), *mean, lean.texels,
                  lean.votes()};
  }

  const Evidence& evidence_;
  const StageContext& context_;
  const StagePart& part_;
  std::size_t count_;
  Size size_;
  /// Those of each target that are judged.
  std::vector<unsigned> channels_;
};

}  // namespace

void TargetTally::add(const TargetTally& other) {
  differing += other.differing;
  excused += other.excused;
  failed += other.failed;
  unchecked += other.unchecked;
  if (other.worst && (!worst || other.worst->distance > worst->distance)) worst = other.worst;
  failures.insert(failures.end(), other.failures.begin(), other.failures.end());
  for (const auto& [width, count] : other.widths) widths[width] += count;
  excusable += other.excusable;
  leaks += other.leaks;
}

std::vector<TargetTally> judge_part(const Evidence& evidence, const StagePart& part,
                                    bool survey_all) {
  return PartJudge(evidence, part).run(survey_all);
}

std::vector<TexelVerdict> judge_texel(const Evidence& evidence, const StagePart& part,
                                      Vec2<int> texel) {
  return PartJudge(evidence, part).verdicts(texel, false);
}

std::optional<std::size_t> draw_at(const StageContext& context, Vec2<int> pixel) {
  const Codes id = codes_at(context.memory.targets.id, pixel.x, pixel.y);
  const std::vector<Draw>& draws = context.frame.draws;
  const auto found = std::ranges::find_if(draws, [&](const Draw& draw) {
    return draw.object == static_cast<std::uint32_t>(id[0]) &&
           static_cast<std::uint32_t>(id[1]) - draw.first_triangle < draw.mesh->triangles.size();
  });
  return found == draws.end() ? std::nullopt : std::optional<std::size_t>(found - draws.begin());
}

}  // namespace assay
