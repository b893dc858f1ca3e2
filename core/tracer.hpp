// How a stage names its values and branches. While rendering this compiles to nothing.
#pragma once

#include <string_view>
#include <vector>

#include "core/vec.hpp"

namespace assay {

template <class T>
struct Tracer {
  template <class Value>
  void operator()(std::string_view /*name*/, const Value& /*value*/) {}

  /// Names a condition, and gives it back.
  MaskOf<T> branch(std::string_view /*name*/, const MaskOf<T>& condition) { return condition; }
};

/// The tracer of the number types that remember. Names must outlive it.
template <class T>
class Recorder {
 public:
  struct Value {
    std::string_view name;
    std::vector<T> components;
  };

  struct Branch {
    std::string_view name;
    MaskOf<T> condition;
  };

  void operator()(std::string_view name, const T& v) { values_.push_back({name, {v}}); }
  void operator()(std::string_view name, const Vec2<T>& v) {
    values_.push_back({name, {v.x, v.y}});
  }
  void operator()(std::string_view name, const Vec3<T>& v) {
    values_.push_back({name, {v.x, v.y, v.z}});
  }
  void operator()(std::string_view name, const Rgba<T>& v) {
    values_.push_back({name, {v.r, v.g, v.b, v.a}});
  }

  MaskOf<T> branch(std::string_view name, const MaskOf<T>& condition) {
    branches_.push_back({name, condition});
    return condition;
  }

  /// In the order that the stage reached them.
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }

 private:
  std::vector<Value> values_;
  std::vector<Branch> branches_;
};

}  // namespace assay
