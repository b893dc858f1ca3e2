#pragma once

#include <vector>

#include "core/platform.hpp"

namespace assay {

template <class Value>
struct PageAllocator {
  using value_type = Value;  // NOLINT(readability-identifier-naming)

  PageAllocator() = default;
  template <class Other>
  PageAllocator(const PageAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    return static_cast<Value*>(allocate_pages(count * sizeof(Value)));
  }
  void deallocate(Value* values, std::size_t count) { free_pages(values, count * sizeof(Value)); }
  bool operator==(const PageAllocator&) const = default;
};

/// For images and other large arrays that the stages stream through.
template <class Value>
using Buffer = std::vector<Value, PageAllocator<Value>>;

}  // namespace assay
