#include "assets/formula.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

double linear_step(const double* a) {
  if (a[0] == a[1]) return a[2] < a[0] ? 0 : 1;
  return std::clamp((a[2] - a[0]) / (a[1] - a[0]), 0.0, 1.0);
}

/// The values at 0 and 1, the slopes there, and the place.
double hermite(const double* a) {
  const double t = a[4];
  const double s = 1 - t;
  return (a[0] * (1 + 2 * t) + a[2] * t) * s * s + (a[1] * (3 - 2 * t) - a[3] * s) * t * t;
}

struct KnownFunction {
  std::string_view name;
  std::size_t arguments;
  double (*function)(const double*);
};

constexpr std::array<KnownFunction, 7> known_functions{{
    {"abs", 1, [](const double* a) { return std::abs(a[0]); }},
    {"min", 2, [](const double* a) { return std::min(a[0], a[1]); }},
    {"max", 2, [](const double* a) { return std::max(a[0], a[1]); }},
    {"clamp", 3, [](const double* a) { return std::min(std::max(a[0], a[1]), a[2]); }},
    {"linstep", 3, linear_step},
    {"smoothstep", 3,
     [](const double* a) {
       const double t = linear_step(a);
       return t * t * (3 - 2 * t);
     }},
    {"hermite", 5, hermite},
}};

}  // namespace

/// Recursive descent. Depth is bounded by `limits::nesting`.
// NOLINTBEGIN(misc-no-recursion)
class Formula::Parser {
 public:
  Parser(std::string_view text, std::span<const std::string_view> names)
      : text_(text), names_(names) {}

  std::vector<Operation> parse() {
    sum();
    if (at_ < text_.size()) refuse("an operator");
    return std::move(operations_);
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    fail("expected {} at character {}", wanted, at_ + 1);
  }

  bool take(char letter) {
    at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
    if (at_ == text_.size() || text_[at_] != letter) return false;
    ++at_;
    return true;
  }

  void expect(char letter) {
    if (!take(letter)) refuse(fmt::format("\"{}\"", letter));
  }

  void sum() {
    product();
    while (true) {
      const bool plus = take('+');
      if (!plus && !take('-')) return;
      product();
      operations_.push_back({plus ? Function([](const double* a) { return a[0] + a[1]; })
                                  : Function([](const double* a) { return a[0] - a[1]; }),
                             2});
    }
  }

  void product() {
    factor();
    while (true) {
      const bool times = take('*');
      if (!times && !take('/')) return;
      factor();
      operations_.push_back({times ? Function([](const double* a) { return a[0] * a[1]; })
                                   : Function([](const double* a) { return a[0] / a[1]; }),
                             2});
    }
  }

  void factor() {
    if (++depth_ > limits::nesting) fail("is nested past the limit of {}", limits::nesting);
    if (take('-')) {
      factor();
      operations_.push_back({[](const double* a) { return -a[0]; }, 1});
    } else if (take('(')) {
      sum();
      expect(')');
    } else if (take('\'')) {
      const std::string_view name = word_until(text_.find('\'', at_));
      expect('\'');
      operations_.push_back({.index = index_of_name(name, names_)});
    } else if (at_ < text_.size() && text_.substr(at_, 1).find_first_of(".0123456789") == 0) {
      number();
    } else {
      name_or_call();
    }
    --depth_;
  }

  std::string_view word_until(std::size_t end) {
    const std::string_view word = text_.substr(at_, std::min(end, text_.size()) - at_);
    at_ += word.size();
    return word;
  }

  void number() {
    double value = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
    if (error != std::errc{}) refuse("a number");
    at_ = end - text_.data();
    operations_.push_back({.number = value});
  }

  void name_or_call() {
    const std::string_view name = word_until(text_.find_first_of(" \t\n+-*/(),'", at_));
    if (name.empty()) refuse("a number or a name");
    if (!take('(')) {
      operations_.push_back({.index = index_of_name(name, names_)});
      return;
    }
    std::array<std::string_view, known_functions.size()> functions;
    std::ranges::transform(known_functions, functions.begin(), &KnownFunction::name);
    const KnownFunction& known = known_functions[index_of_name(name, functions)];
    std::size_t count = 0;
    for (; count == 0 || take(','); ++count) sum();
    expect(')');
    if (count != known.arguments) {
      fail("{} takes {} arguments, not {}", name, known.arguments, count);
    }
    operations_.push_back({known.function, count});
  }

  std::string_view text_;
  std::span<const std::string_view> names_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Operation> operations_;
};
// NOLINTEND(misc-no-recursion)

Formula::Formula(std::string_view text, std::span<const std::string_view> names)
    : text_(text), operations_(Parser(text, names).parse()) {}

double Formula::operator()(std::span<const double> values) const {
  std::vector<double> stack;
  for (const Operation& operation : operations_) {
    const std::size_t first = stack.size() - operation.arguments;
    double result = operation.index < values.size() ? values[operation.index] : operation.number;
    if (operation.function != nullptr) result = operation.function(&stack[first]);
    if (!std::isfinite(result)) fail("the rig's term \"{}\" is not finite", text_);
    stack.resize(first);
    stack.push_back(result);
  }
  return stack.back();
}

}  // namespace assay
