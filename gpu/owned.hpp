#pragma once

#include <vulkan/vulkan.h>

#include <string_view>
#include <utility>

namespace assay::gpu {

/// Throws "cannot <action>: <cause>" unless a call succeeded.
void check(VkResult result, std::string_view action);

/// A device's object, which is destroyed with its owner.
template <class Handle, auto destroy>
class Owned {
 public:
  Owned() = default;

  /// Calls a `vkCreate...` function.
  template <class Create, class Info>
  Owned(VkDevice device, Create create, const Info& info, std::string_view action)
      : device_(device) {
    check(create(device, &info, nullptr, &handle_), action);
  }

  Owned(Owned&& other) noexcept
      : device_(other.device_), handle_(std::exchange(other.handle_, VK_NULL_HANDLE)) {}

  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy(device_, handle_, nullptr);
  }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  Handle handle_ = VK_NULL_HANDLE;
};

}  // namespace assay::gpu
