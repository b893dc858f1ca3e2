#include "assets/wavefront_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

using Words = std::span<const std::string_view>;

/// Takes one line off `text`, and adds its words but not its comment.
void take_words(std::string_view& text, std::size_t& line, std::vector<std::string_view>& words) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  std::string_view rest = text.substr(0, end);
  text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  ++line;
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    if (rest.empty()) return;
    // A name may well begin with one.
    const bool is_name = words.size() == 1 && words[0].ends_with("mtl");
    if (rest.front() == '#' && !is_name) return;
    words.push_back(rest.substr(0, rest.find_first_of(" \t")));
    rest.remove_prefix(words.back().size());
  }
}

template <class Value>
Value parse(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
  Value value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    fail("{:?} is not a number", word.substr(0, 40));
  }
  return value;
}

class Checker {
 public:
  WavefrontText result;

  void obj_statement(std::string_view keyword, Words words) {
    if (keyword == "v") {
      // With six or more, the second three are a colour. A fourth alone is a curve's weight.
      numbers(keyword, words.size() == 4 ? words.first(3) : words, {3, 6, 7});
      ++counts_[0];
    } else if (keyword == "vt") {
      numbers(keyword, words, {1, 2, 3});
      ++counts_[1];
    } else if (keyword == "vn") {
      numbers(keyword, words, {3});
      ++counts_[2];
    } else if (keyword == "f") {
      face(words);
    } else if (keyword == "usemtl") {
      result.used_materials.insert(name(keyword, words));
    } else if (keyword == "mtllib") {
      result.libraries.emplace_back(words.begin(), words.end());
    } else if (keyword == "s") {
      copy(keyword,
           words.size() == 1 && words[0] == "on" ? std::array{std::string_view("1")} : words);
    } else if (keyword != "o" && keyword != "g" && keyword != "mg") {
      skip(keyword);
    }
  }

  void mtl_statement(std::string_view keyword, Words words) {
    if (keyword == "newmtl") {
      name(keyword, words);
      // The format leaves these open, and the library would make them black or dim a texture.
      result.text += "Kd 1 1 1\n";
    } else if (keyword == "Kd" || keyword == "Ke") {
      numbers(keyword, words.size() == 1 ? std::array{words[0], words[0], words[0]} : words, {3});
    } else if (keyword == "d" || keyword == "Tr") {
      numbers(keyword, words, {1});
    } else if (keyword == "map_Kd" || keyword == "map_Ke" || keyword == "map_d" ||
               keyword == "norm") {
      copy(keyword, words);
    }
  }

 private:
  auto out() { return std::back_inserter(result.text); }

  void copy(std::string_view keyword, Words words) {
    // As written, since the gaps in a file's name matter.
    if (words.empty()) return;
    const std::string_view rest(words.front().begin(), words.back().end());
    fmt::format_to(out(), "{} {}\n", keyword, rest);
  }

  void skip(std::string_view keyword) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || c == '2'; };
    if (keyword.size() > 16 || !std::ranges::all_of(keyword, is_letter)) {
      fail("{:?} is not an OBJ statement", keyword.substr(0, 40));
    }
    result.skipped.emplace(keyword);
  }

  std::string name(std::string_view keyword, Words words) {
    std::string joined = fmt::format("{}", fmt::join(words, std::string(1, name_space)));
    fmt::format_to(out(), "{} {}\n", keyword, joined);
    return joined;
  }

  void numbers(std::string_view keyword, Words words, std::initializer_list<std::size_t> counts) {
    if (std::ranges::count(counts, words.size()) == 0) {
      fail("\"{}\" takes {} numbers, not {}", keyword, fmt::join(counts, " or "), words.size());
    }
    result.text += keyword;
    for (const std::string_view word : words) {
      const auto value = parse<double>(word);
      if (!(std::fabs(value) < 3e38)) fail("\"{}\" is not a finite float", word);
      fmt::format_to(out(), " {:.9g}", static_cast<float>(value));
    }
    result.text += '\n';
  }

  void face(Words words) {
    if (words.size() < 3 || words.size() > limits::face_corners) {
      fail("a face must have 3 to {} corners, not {}", limits::face_corners, words.size());
    }
    triangles_ += words.size() - 2;
    if (triangles_ > limits::triangles) {
      fail("more than the limit of {} triangles", limits::triangles);
    }
    result.text += 'f';
    for (std::string_view word : words) {
      while (word.size() > 1 && word.ends_with('/')) word.remove_suffix(1);
      check_corner(word);
      fmt::format_to(out(), " {}", word);
    }
    result.text += '\n';
  }

  void check_corner(std::string_view word) const {
    constexpr std::array kinds{"vertex", "texture coordinate", "normal"};
    for (std::size_t kind = 0; kind < kinds.size() && !word.empty(); ++kind) {
      const std::string_view part = kind == 2 ? word : word.substr(0, word.find('/'));
      word.remove_prefix(std::min(part.size() + 1, word.size()));
      if (kind == 1 && part.empty()) continue;
      const auto index = parse<std::int64_t>(part);
      if (index == 0 || index > counts_[kind] || index < -counts_[kind]) {
        fail("there is no {} {}: {} come before this line", kinds[kind], index, counts_[kind]);
      }
    }
  }

  std::array<std::int64_t, 3> counts_{};
  std::size_t triangles_ = 0;
};

}  // namespace

WavefrontText check_wavefront(std::string_view text, WavefrontKind kind) {
  if (text.find('\0') != std::string_view::npos) fail("is not UTF-8 text: it holds zero bytes");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Checker checker;
  std::vector<std::string_view> words;
  for (std::size_t line = 0; !text.empty(); words.clear()) {
    take_words(text, line, words);
    while (!words.empty() && words.back() == "\\") {
      words.pop_back();
      take_words(text, line, words);
    }
    if (words.empty()) continue;
    try {
      const Words rest = Words(words).subspan(1);
      kind == WavefrontKind::obj ? checker.obj_statement(words[0], rest)
                                 : checker.mtl_statement(words[0], rest);
    } catch (const Error& error) {
      fail("line {}: {}", line, error.what());
    }
  }
  return std::move(checker.result);
}

}  // namespace assay
