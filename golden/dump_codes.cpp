#include "golden/dump_codes.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/names.hpp"

namespace assay {
namespace {

enum class CodeRule {
  /// The bits are the code.
  copy,
  /// The number is the code.
  whole,
  /// A wider UNORM holds the code, scaled to its own range.
  rescale,
  /// A float holds `code / max`.
  unorm,
  /// The same of an integer, which cannot lie between codes.
  scaled_whole,
  /// A float holds the linear value of an sRGB code.
  srgb,
  /// A float is rounded to a half.
  half,
};

struct ChannelConversion {
  FileChannel from, to;
  CodeRule rule;
};

/// No converted code has all these bits set, as only a copy has more than 16.
constexpr std::uint32_t no_code = 0xFFFFFFFF;

std::string describe_channel(const FileChannel& channel) {
  constexpr std::array<std::string_view, 3> kinds{"UNORM", "integer", "float"};
  return fmt::format("{}-bit {}", channel.bits, kinds[static_cast<std::size_t>(channel.type)]);
}

bool holds_every_code(const FileChannel& from, const FileChannel& to) {
  const bool from_float = from.type == ChannelType::floating;
  if (to.type == ChannelType::floating) return from_float && from.bits >= to.bits;
  // Near 1, halves are 2^-11 apart and floats 2^-24, which tells apart codes of one bit fewer.
  if (from_float) return to.bits <= (from.bits == 16 ? 10 : 23);
  return from.bits >= to.bits;
}

/// Programs write stencil as the code or as `code / 255`. The two share only 0 and 1, so any other
/// value tells which. Going by the majority leaves a few bad texels to be reported as such.
DumpEncoding stencil_encoding(const FileTexels& texels, const FileChannel& channel) {
  std::size_t fractions = 0;
  std::size_t larger = 0;
  bool has_one = false;
  std::vector<std::uint32_t> row;
  for (int y = 0; y < texels.size.height; ++y) {
    texels.read_row(y, channel, row);
    for (const std::uint32_t bits : row) {
      const float value = spelled_number(channel, bits);
      fractions += value > 0 && value < 1 ? 1 : 0;
      larger += value > 1 ? 1 : 0;
      has_one = has_one || value == 1;
    }
  }
  if (has_one && fractions == larger) {
    fail(
        "its 1.0 could be the stencil 1 or 255. Give \"encoding\" in a mapping: \"codes\" for 1, "
        "or \"linear\" for 255");
  }
  return fractions > larger ? DumpEncoding::linear : DumpEncoding::codes;
}

CodeRule rule_for_float(const FileTexels& texels, const FileChannel& from, const FileChannel& to,
                        Format format, std::optional<DumpEncoding> encoding) {
  if (format == Format::s8 && encoding.value_or(DumpEncoding::srgb) == DumpEncoding::srgb) {
    encoding = stencil_encoding(texels, from);
  }
  if (encoding == DumpEncoding::codes) return CodeRule::whole;
  if (format == Format::s8) return CodeRule::scaled_whole;
  const bool curved = format == Format::rgba8_srgb && to.name != "A";
  return curved && encoding != DumpEncoding::srgb ? CodeRule::srgb : CodeRule::unorm;
}

CodeRule rule_for(const FileTexels& texels, const FileChannel& from, const FileChannel& to,
                  const TargetInfo& target, std::optional<DumpEncoding> encoding) {
  if (!holds_every_code(from, to)) {
    fail("its channel {} is {}, which has too few bits for the {} of {}", from.name,
         describe_channel(from), describe_channel(to), target.name);
  }
  if (to.type == ChannelType::floating) {
    return from.bits == to.bits ? CodeRule::copy : CodeRule::half;
  }
  if (from.type == ChannelType::floating) {
    return rule_for_float(texels, from, to, target.format, encoding);
  }
  if (from.bits == to.bits) return CodeRule::copy;
  const bool unscaled = from.type == ChannelType::integer || encoding == DumpEncoding::codes;
  return unscaled ? CodeRule::whole : CodeRule::rescale;
}

std::uint32_t whole_code(float value, std::uint32_t largest, float slack) {
  if (!(value >= -slack && value <= static_cast<float>(largest) + slack)) return no_code;
  const float nearest = round_even(value);
  return std::abs(value - nearest) <= slack ? static_cast<std::uint32_t>(nearest) : no_code;
}

bool is_unorm_value(float value) {
  // Half a step of the finest UNORM target.
  constexpr float rounding = 0x1p-17F;
  return value >= -rounding && value <= 1 + rounding;
}

std::uint32_t unorm_code(float value, std::uint32_t largest) {
  // In doubles the product is exact, so this rounds once, as the neutral profile does.
  const double scaled = static_cast<double>(saturate(value)) * largest;
  return (static_cast<std::uint32_t>(2 * scaled) + 1) / 2;
}

/// Refuses a number that is far from every code, as the file was then scaled some other way, and
/// the nearest code would be a guess.
void rescale_row(const ChannelConversion& conversion, int y, std::vector<std::uint32_t>& row) {
  const std::int64_t wide = conversion.from.largest_code();
  const std::int64_t narrow = conversion.to.largest_code();
  for (std::size_t x = 0; x < row.size(); ++x) {
    const std::int64_t code = (row[x] * narrow + wide / 2) / wide;
    // The slack is a quarter of the target's step, or one of the file's if that is more.
    if (std::abs(row[x] * narrow - code * wide) > std::max(wide / 4, narrow)) {
      fail(
          "pixel ({}, {}) holds {} in {}, which is no {}-bit code scaled to 0..{}. For unscaled "
          "codes, give \"encoding\": \"codes\" in a mapping",
          x, y, row[x], conversion.from.name, conversion.to.bits, wide);
    }
    row[x] = static_cast<std::uint32_t>(code);
  }
}

/// Leaves `no_code` for a number that the target cannot hold.
void convert_row(const ChannelConversion& conversion, int y, std::vector<std::uint32_t>& row) {
  const std::uint32_t largest = conversion.to.largest_code();
  const auto each = [&](auto code_of) {
    for (std::uint32_t& bits : row) bits = code_of(spelled_number(conversion.from, bits));
  };
  switch (conversion.rule) {
    case CodeRule::copy: return;
    case CodeRule::rescale: return rescale_row(conversion, y, row);
    case CodeRule::whole: return each([&](float v) { return whole_code(v, largest, 0); });
    case CodeRule::scaled_whole:
      // A half that was cut short is up to an eighth of a code off.
      return each([&](float v) { return whole_code(v * 255, largest, 0.125F); });
    case CodeRule::unorm:
      return each([&](float v) { return is_unorm_value(v) ? unorm_code(v, largest) : no_code; });
    case CodeRule::srgb:
      return each([&tables = srgb_tables()](float v) {
        return is_unorm_value(v) ? static_cast<std::uint32_t>(encode_srgb(v, tables)) : no_code;
      });
    case CodeRule::half: return each([](float v) { return encode_half(v); });
  }
}

/// Builds a target's rows a channel at a time, which keeps the choice of rule out of the loops.
class RowConverter {
 public:
  RowConverter(const FileTexels& texels, const std::vector<ChannelConversion>& conversions,
               DumpedImage& result)
      : texels_(texels), conversions_(conversions), result_(result) {}

  void convert(int y) {
    words_.assign(texels_.size.width, 0);
    bad_columns_.clear();
    for (const ChannelConversion& conversion : conversions_) {
      texels_.read_row(y, conversion.from, codes_);
      convert_row(conversion, y, codes_);
      const int shift = conversion.to.first_bit;
      const bool checked = conversion.rule != CodeRule::copy;
      for (int x = 0; x < texels_.size.width; ++x) {
        if (checked && codes_[x] == no_code) bad_columns_.emplace_back(x, &conversion.from);
        words_[x] |= std::uint64_t{codes_[x]} << shift;
      }
    }
    if (!bad_columns_.empty()) note_impossible(y);
    switch (texel_bytes(result_.image.format())) {
      case 1: return store<std::uint8_t>(y);
      case 2: return store<std::uint16_t>(y);
      case 4: return store<std::uint32_t>(y);
      default: return store<std::uint64_t>(y);
    }
  }

 private:
  void note_impossible(int y) {
    // The channels are in one array, so this orders by column and then by channel.
    std::sort(bad_columns_.begin(), bad_columns_.end());
    if (result_.impossible == 0) {
      const auto [x, channel] = bad_columns_.front();
      texels_.read_row(y, *channel, codes_);
      result_.first_impossible = {x, y};
      result_.impossible_value = spelled_number(*channel, codes_[x]);
    }
    int last = -1;
    for (const auto& bad : bad_columns_) {
      if (std::exchange(last, bad.first) != bad.first) ++result_.impossible;
      words_[bad.first] = 0;
    }
  }

  template <class Word>
  void store(int y) {
    std::uint8_t* texel = result_.image.texel(0, y);
    for (const std::uint64_t word : words_) {
      std::memcpy(texel, &word, sizeof(Word));
      texel += sizeof(Word);
    }
  }

  const FileTexels& texels_;
  const std::vector<ChannelConversion>& conversions_;
  DumpedImage& result_;
  std::vector<std::uint32_t> codes_;
  /// No target has more than eight bytes a texel.
  std::vector<std::uint64_t> words_;
  std::vector<std::pair<int, const FileChannel*>> bad_columns_;
};

}  // namespace

DumpedImage to_target_codes(const DumpedTexels& dumped, const TargetInfo& target,
                            std::optional<DumpEncoding> encoding) {
  const FileTexels& texels = dumped.texels;
  const TexelLayout layout = texel_layout(name_of(target.format));
  std::vector<ChannelConversion> conversions;
  bool same_layout = layout.bytes == texels.layout.bytes;
  for (std::size_t i = 0; i < layout.channels.size(); ++i) {
    const std::optional<FileChannel>& from = dumped.channels[i];
    const FileChannel& to = layout.channels[i];
    if (from) conversions.push_back({*from, to, rule_for(texels, *from, to, target, encoding)});
    same_layout = same_layout && from && from->first_bit == to.first_bit &&
                  conversions.back().rule == CodeRule::copy;
  }

  DumpedImage result;
  result.image = Image(target.format, texels.size);
  result.channels = dumped.present();
  RowConverter converter(texels, conversions, result);
  for (int y = 0; y < texels.size.height; ++y) {
    if (same_layout) {
      std::memcpy(result.image.texel(0, y), texels.row(y), layout.bytes * texels.size.width);
    } else {
      converter.convert(y);
    }
  }
  return result;
}

}  // namespace assay
