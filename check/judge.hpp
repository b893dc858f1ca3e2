// Holds a part's dumped texels to their legal ranges. A texel that equals the reference's is legal,
// so ranges are worked out only for the others, and for a sample that shows how wide they are.
#pragma once

#include "check/bias.hpp"
#include "check/evidence.hpp"

namespace assay {

struct TexelFinding {
  Vec2<int> texel{0, 0};
  int channel = 0;
  double low = 0;
  double high = 0;
  double found = 0;
  /// From the range, in codes.
  double distance = 0;
  std::optional<std::size_t> draw{};
};

struct BiasFinding {
  /// A texel that leans that way. Its range is what steady errors allow.
  TexelFinding example;
  /// In codes.
  double mean;
  std::size_t texels;
  std::array<int, 2> votes;
};

struct TargetTally {
  std::size_t texels = 0;
  std::size_t differing = 0;
  std::size_t excused = 0;
  std::size_t failed = 0;
  std::size_t unchecked = 0;
  std::optional<TexelFinding> worst;
  std::optional<BiasFinding> bias;
  /// Those that are out of range.
  std::vector<Vec2<int>> failures;

  /// Of the surveyed texels: how many have each width, how many could be excused, and at how many
  /// the reference itself is out of range, which would be a fault in the bounds.
  std::map<std::int64_t, std::size_t> widths;
  std::size_t excusable = 0;
  std::size_t leaks = 0;

  /// `other` is from later rows.
  void add(const TargetTally& other);
};

/// The renderer's targets must hold the reference's result. Gives a tally for each of the part's.
std::vector<TargetTally> judge_part(const Evidence& evidence, const StagePart& part,
                                    bool survey_all);

struct TexelVerdict {
  bool passed = true;
  bool unchecked = false;
  /// For each channel that is judged.
  std::vector<TexelFinding> channels;
};

/// For each of the part's targets.
std::vector<TexelVerdict> judge_texel(const Evidence& evidence, const StagePart& part,
                                      Vec2<int> texel);

/// The draw that the reference's G-buffer shows at a pixel.
std::optional<std::size_t> draw_at(const StageContext& context, Vec2<int> pixel);

}  // namespace assay
