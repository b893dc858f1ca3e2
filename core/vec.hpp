// Small vectors of any number type. Sums run left to right, and nothing is fused.
#pragma once

#include <array>
#include <cmath>
#include <type_traits>

#include "core/number.hpp"

namespace assay {

template <class T>
struct Vec2 {
  T x, y;

  friend Vec2 operator+(const Vec2& a, const Vec2& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(const Vec2& a, const Vec2& b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(const Vec2& a, const T& s) { return {a.x * s, a.y * s}; }
};

template <class T>
struct Vec3 {
  T x, y, z;

  bool operator==(const Vec3&) const requires std::is_arithmetic_v<T>
  = default;

  friend Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Vec3 operator*(const Vec3& a, const T& s) { return {a.x * s, a.y * s, a.z * s}; }
  friend Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
};

template <class T>
struct Vec4 {
  T x, y, z, w;

  [[nodiscard]] Vec3<T> xyz() const { return {x, y, z}; }
  bool operator==(const Vec4&) const requires std::is_arithmetic_v<T>
  = default;
};

template <class T>
struct Rgba {
  T r, g, b, a;

  [[nodiscard]] Vec3<T> rgb() const { return {r, g, b}; }

  friend Rgba operator+(const Rgba& p, const Rgba& q) {
    return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a};
  }
  friend Rgba operator-(const Rgba& p, const Rgba& q) {
    return {p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a};
  }
  friend Rgba operator*(const Rgba& p, const Rgba& q) {
    return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a};
  }
  friend Rgba operator*(const Rgba& p, const T& s) { return {p.r * s, p.g * s, p.b * s, p.a * s}; }
};

using Vec2f = Vec2<float>;
using Vec3f = Vec3<float>;
using Vec4f = Vec4<float>;
using Vec3d = Vec3<double>;

/// Four rows, applied to column vectors.
using Mat4f = std::array<Vec4f, 4>;

inline constexpr Mat4f identity_mat4f{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// The same vector in another type: a constant spread over lanes, or a change of precision.
template <class To, class From>
Vec3<To> as(const Vec3<From>& v) {
  return {To(v.x), To(v.y), To(v.z)};
}

template <class To, class From>
Vec2<To> as(const Vec2<From>& v) {
  return {To(v.x), To(v.y)};
}

template <class To, class From>
Vec4<To> as(const Vec4<From>& v) {
  return {To(v.x), To(v.y), To(v.z), To(v.w)};
}

template <class To, class From>
Rgba<To> as(const Rgba<From>& c) {
  return {To(c.r), To(c.g), To(c.b), To(c.a)};
}

template <class T>
Vec3<T> grey(const T& value) {
  return {value, value, value};
}

inline bool is_black(const Vec3f& color) { return color.x == 0 && color.y == 0 && color.z == 0; }

/// Applies a function to each component.
template <class T, class Function>
Vec3<T> each(const Vec3<T>& v, Function function) {
  return {function(v.x), function(v.y), function(v.z)};
}

inline Vec4f with_w(const Vec3f& v, float w) { return {v.x, v.y, v.z, w}; }

template <class T>
Rgba<T> with_alpha(const Vec3<T>& rgb, const std::type_identity_t<T>& alpha) {
  return {rgb.x, rgb.y, rgb.z, alpha};
}

template <class T>
T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// One over the root of a squared length. It is finite for 0, so a zero vector stays zero.
template <class T>
T inverse_length(const T& squared) {
  return 1.0F / sqrt(max(squared, T(1e-36F)));
}

template <class T>
Vec3<T> normalize(const Vec3<T>& v) {
  return v * inverse_length(dot(v, v));
}

template <class T>
T plane_length(const Vec2<T>& v) {
  // A range that holds 0 has a square that does not go below it only by way of `abs`.
  const Vec2<T> size{abs(v.x), abs(v.y)};
  return sqrt(size.x * size.x + size.y * size.y);
}

/// `normal` is a unit vector.
template <class T>
Vec3<T> reflect(const Vec3<T>& ray, const Vec3<T>& normal) {
  return ray - normal * (T(2.0F) * dot(ray, normal));
}

inline double length(const Vec3d& v) { return std::sqrt(dot(v, v)); }

inline Vec3d normalize(const Vec3d& v) {
  const double size = length(v);
  return size > 0 ? Vec3d{v.x / size, v.y / size, v.z / size} : v;
}

template <class T>
Vec3<T> select(const MaskOf<T>& mask, const Vec3<T>& a, const Vec3<T>& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class T>
Vec3<T> ddx(const Vec3<T>& v, Derivatives kind) {
  return {ddx(v.x, kind), ddx(v.y, kind), ddx(v.z, kind)};
}

template <class T>
Vec3<T> ddy(const Vec3<T>& v, Derivatives kind) {
  return {ddy(v.x, kind), ddy(v.y, kind), ddy(v.z, kind)};
}

template <class T>
Vec3<T> transform_direction(const Mat4f& m, const Vec3<T>& v) {
  return {dot(as<T>(m[0].xyz()), v), dot(as<T>(m[1].xyz()), v), dot(as<T>(m[2].xyz()), v)};
}

template <class T>
Vec4<T> transform_point(const Mat4f& m, const Vec3<T>& p) {
  const auto row = [&](const Vec4f& r) { return dot(as<T>(r.xyz()), p) + r.w; };
  return {row(m[0]), row(m[1]), row(m[2]), row(m[3])};
}

}  // namespace assay
