// A 2x2 quad of any element, with every operation applied lane by lane. The scalar path, the
// traced quad and the range type are all made from it.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

#include "core/scalar.hpp"

namespace assay {

template <class Element>
struct Quad;

template <class Operation, class... Elements>
constexpr auto each_lane(Operation operation, const Quad<Elements>&... quads) {
  using Result = decltype(operation(quads[0]...));
  return Quad<Result>(operation(quads[0]...), operation(quads[1]...), operation(quads[2]...),
                      operation(quads[3]...));
}

/// Lanes are in reading order: top left, top right, bottom left, bottom right.
template <class Element>
struct Quad {
  std::array<Element, 4> lanes;

  Quad() = default;
  template <std::convertible_to<Element> Value>
  constexpr Quad(const Value& value) : Quad(value, value, value, value) {}
  constexpr Quad(Element a, Element b, Element c, Element d) : lanes{a, b, c, d} {}
  template <class Other>
  constexpr explicit Quad(const Quad<Other>& q)
      : Quad(Element(q[0]), Element(q[1]), Element(q[2]), Element(q[3])) {}

  constexpr const Element& operator[](int lane) const { return lanes[lane]; }
  constexpr Element& operator[](int lane) { return lanes[lane]; }

  friend Quad operator+(const Quad& a, const Quad& b) { return wrapping(std::plus{}, a, b); }
  friend Quad operator-(const Quad& a, const Quad& b) { return wrapping(std::minus{}, a, b); }
  friend Quad operator*(const Quad& a, const Quad& b) { return wrapping(std::multiplies{}, a, b); }
  friend Quad operator/(const Quad& a, const Quad& b) { return each_lane(std::divides{}, a, b); }
  friend Quad operator-(const Quad& a) { return each_lane(std::negate{}, a); }

  friend auto operator<(const Quad& a, const Quad& b) { return each_lane(std::less{}, a, b); }
  friend auto operator<=(const Quad& a, const Quad& b) {
    return each_lane(std::less_equal{}, a, b);
  }
  friend auto operator>(const Quad& a, const Quad& b) { return b < a; }
  friend auto operator>=(const Quad& a, const Quad& b) { return b <= a; }
  friend auto operator==(const Quad& a, const Quad& b) { return each_lane(std::equal_to{}, a, b); }

  friend Quad operator&(const Quad& a, const Quad& b) { return closed(std::bit_and{}, a, b); }
  friend Quad operator|(const Quad& a, const Quad& b) { return closed(std::bit_or{}, a, b); }
  friend Quad operator^(const Quad& a, const Quad& b) { return closed(std::bit_xor{}, a, b); }
  friend Quad operator!(const Quad& a) { return each_lane(std::logical_not{}, a); }
  friend Quad operator<<(const Quad& a, int bits) {
    return each_lane([bits](Element x) { return x << bits; }, a);
  }
  friend Quad operator>>(const Quad& a, int bits) {
    return each_lane([bits](Element x) { return x >> bits; }, a);
  }

  friend Quad min(const Quad& a, const Quad& b) {
    return each_lane([](Element x, Element y) { return min(x, y); }, a, b);
  }
  friend Quad max(const Quad& a, const Quad& b) {
    return each_lane([](Element x, Element y) { return max(x, y); }, a, b);
  }
  template <class Condition>
  friend Quad select(const Quad<Condition>& condition, const Quad& a, const Quad& b) {
    return each_lane([](Condition c, Element x, Element y) { return select(c, x, y); }, condition,
                     a, b);
  }

 private:
  /// Undoes C++'s promotion of the result.
  template <class Operation>
  static Quad closed(Operation operation, const Quad& a, const Quad& b) {
    return each_lane([&](Element x, Element y) { return Element(operation(x, y)); }, a, b);
  }

  /// Integers wrap around, as they do in SIMD registers.
  template <class Operation>
  static Quad wrapping(Operation operation, const Quad& a, const Quad& b) {
    using Operand = std::conditional_t<std::is_integral_v<Element>, std::uint32_t, Element>;
    return closed([&](Element x, Element y) { return operation(Operand(x), Operand(y)); }, a, b);
  }
};

template <class Element>
Quad<Element> abs(const Quad<Element>& quad) {
  return each_lane([](Element x) { return abs(x); }, quad);
}

template <class Element>
Quad<Element> sqrt(const Quad<Element>& quad) {
  return each_lane([](Element x) { return sqrt(x); }, quad);
}

template <class Element>
Quad<Element> floor(const Quad<Element>& quad) {
  return each_lane([](Element x) { return floor(x); }, quad);
}

/// Whether the condition holds, or may hold, in some lane.
template <class Condition>
bool any(const Quad<Condition>& mask) {
  return any(mask[0]) || any(mask[1]) || any(mask[2]) || any(mask[3]);
}

/// Rearranges the lanes of each quad: lane 0 takes lane A, lane 1 takes lane B, and so on.
template <int A, int B, int C, int D, class Element>
Quad<Element> shuffle(const Quad<Element>& quad) {
  return {quad[A], quad[B], quad[C], quad[D]};
}

}  // namespace assay
