// The words by which users choose among an enum's values.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// The candidate that `word` most resembles, or nothing if none is close.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

/// "did you mean "x"?" if a candidate is close, and otherwise the list of them all.
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

/// The position of `word` in `names`. Throws, with a suggestion, if it is not there.
std::size_t index_of_name(std::string_view word, std::span<const std::string_view> names);

/// Of strings, or of things that have a `name`. The list must outlive the result.
template <class Named>
std::vector<std::string_view> names_in(const std::vector<Named>& list) {
  std::vector<std::string_view> names;
  names.reserve(list.size());
  for (const Named& item : list) {
    if constexpr (requires { item.name; }) {
      names.emplace_back(item.name);
    } else {
      names.emplace_back(item);
    }
  }
  return names;
}

// An enum takes part by declaring `names_of(Enum)`: an array of its names, in value order.

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
Enum from_name(std::string_view word) {
  return static_cast<Enum>(index_of_name(word, names_of(Enum{})));
}

}  // namespace assay
