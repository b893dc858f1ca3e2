// The connection to Vulkan: validation, and the choice of a device.
#pragma once

#include <vulkan/vulkan.h>

#include <atomic>
#include <string>
#include <vector>

namespace assay::gpu {

struct PhysicalDevice {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceDriverProperties driver{};

  [[nodiscard]] std::string name() const { return properties.deviceName; }
  [[nodiscard]] std::string api_version() const;
};

class Instance {
 public:
  /// With `problems`, validation prints each warning and error, and counts it there.
  explicit Instance(std::atomic<int>* problems = nullptr);
  ~Instance();
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  /// Throws if there are none.
  [[nodiscard]] std::vector<PhysicalDevice> devices() const;
  /// By its index or a part of its name. With neither, the kind that is likely to be fastest.
  [[nodiscard]] PhysicalDevice choose(const std::string& wanted) const;

 private:
  VkInstance instance_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace assay::gpu
