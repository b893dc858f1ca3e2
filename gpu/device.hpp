// An open device: its queue, what it supports, and its memory.
#pragma once

#include <map>
#include <memory>

#include "core/image.hpp"
#include "gpu/instance.hpp"
#include "gpu/owned.hpp"

namespace assay::gpu {

/// Devices allow few allocations, so resources share them. One is freed with its last resource.
struct MemoryBlock {
  Owned<VkDeviceMemory, vkFreeMemory> memory;
  VkDeviceSize size = 0;
  VkDeviceSize used = 0;
  /// Null unless it is for the host.
  char* mapped = nullptr;
};

struct Allocation {
  std::shared_ptr<MemoryBlock> block;
  VkDeviceSize offset = 0;
};

enum class Residence { device, host };

/// Throws, naming the format and the device, unless images of `format` have all of `features`.
void require_format(const PhysicalDevice& device, VkFormat format, VkFormatFeatureFlags features);

class Device {
 public:
  /// Throws if the device lacks a feature, or has too low a limit.
  explicit Device(const PhysicalDevice& physical);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] VkDevice get() const { return device_; }
  [[nodiscard]] const PhysicalDevice& physical() const { return physical_; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return physical_.properties.limits; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  /// 0 if the queue has no timestamps.
  [[nodiscard]] std::uint32_t timestamp_bits() const { return timestamp_bits_; }

  Allocation allocate(const VkMemoryRequirements& needs, Residence residence);

 private:
  void find_queue_family();
  [[nodiscard]] std::uint32_t memory_type(std::uint32_t allowed, Residence residence) const;

  PhysicalDevice physical_;
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  std::uint32_t queue_family_ = 0;
  std::uint32_t timestamp_bits_ = 0;
  VkPhysicalDeviceMemoryProperties memory_{};
  /// The block that is being filled, for each memory type and residence.
  std::map<std::pair<std::uint32_t, Residence>, std::weak_ptr<MemoryBlock>> open_blocks_;
};

constexpr VkDeviceSize round_up(VkDeviceSize value, VkDeviceSize step) {
  return (value + step - 1) / step * step;
}

}  // namespace assay::gpu
