#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace assay {

/// Nothing unless all of `text` is one whole number that fits.
template <class Whole>
std::optional<Whole> parse_whole(std::string_view text) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace assay
