#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/value.hpp"

namespace assay::gpu {

/// A uniform block in the std140 layout. Add its members in the order that GLSL declares them.
class Block {
 public:
  /// An int, uint or bool.
  void word(std::uint32_t value) { words_.push_back(value); }
  void scalar(float value) { word(std::bit_cast<std::uint32_t>(value)); }

  /// A vector, or a row-major mat4.
  void vector(std::span<const float> values) {
    align(values.size() == 2 ? 2 : 4);
    for (const float value : values) scalar(value);
  }

  void scalars(const Value& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) scalar(object[key].number());
  }

  void vectors(const Value& object, std::size_t size, std::initializer_list<const char*> keys) {
    for (const char* key : keys) vector(object[key].numbers(size));
  }

  void boolean(bool value) { word(value ? 1 : 0); }

  /// With no argument, the boundary before and after a struct, an array element or the block.
  void align(std::size_t words = 4) { words_.resize((words_.size() + words - 1) / words * words); }

  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(std::uint32_t)};
  }

 private:
  std::vector<std::uint32_t> words_;
};

}  // namespace assay::gpu
