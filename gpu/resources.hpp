// Buffers and images, and the barriers between an image's uses.
#pragma once

#include "gpu/device.hpp"

namespace assay::gpu {

class Buffer {
 public:
  Buffer() = default;
  /// On the device it can hold any input of a shader. On the host it is for copies.
  Buffer(Device& device, VkDeviceSize size, Residence residence);

  [[nodiscard]] VkBuffer get() const { return buffer_.get(); }
  [[nodiscard]] VkDeviceSize size() const { return size_; }
  [[nodiscard]] VkDescriptorBufferInfo whole() const;
  /// Only on the host.
  [[nodiscard]] char* mapped() const { return memory_.block->mapped + memory_.offset; }

 private:
  Allocation memory_;
  Owned<VkBuffer, vkDestroyBuffer> buffer_;
  VkDeviceSize size_ = 0;
};

enum class Use {
  none,
  color_target,
  depth_target,
  /// Tested and sampled, but not written.
  read_only_depth,
  sampled,
  copy_source,
  copy_destination,
};

VkImageLayout layout_for(Use use);

class DeviceImage {
 public:
  DeviceImage() = default;
  DeviceImage(Device& device, VkFormat format, Size size, VkImageUsageFlags usage,
              std::uint32_t levels = 1);

  /// Records the barrier from its last use to this one, if one is needed.
  void prepare_for(VkCommandBuffer commands, Use use);

  [[nodiscard]] VkImage get() const { return image_.get(); }
  [[nodiscard]] VkFormat format() const { return format_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] VkImageAspectFlags aspects() const;
  [[nodiscard]] VkImageView view() const { return view_.get(); }
  /// For shaders, which cannot see depth and stencil through one view.
  [[nodiscard]] VkImageView sampled_view() const;

 private:
  Allocation memory_;
  Owned<VkImage, vkDestroyImage> image_;
  Owned<VkImageView, vkDestroyImageView> view_;
  Owned<VkImageView, vkDestroyImageView> depth_view_;
  VkFormat format_ = VK_FORMAT_UNDEFINED;
  Size size_;
  Use use_ = Use::none;
};

inline VkExtent3D extent_of(Size size) {
  return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

}  // namespace assay::gpu
