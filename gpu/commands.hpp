// A command buffer that is recorded, run to its end, and used again.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gpu/resources.hpp"

namespace assay::gpu {

class Commands {
 public:
  explicit Commands(Device& device);

  /// Starts recording, if it has not started.
  VkCommandBuffer record();
  /// Runs what is recorded, and waits. Returns the milliseconds from submission to the end.
  double submit();

  /// These go through staging memory, and are complete after the next `submit`.
  Buffer upload(std::string_view bytes);
  void upload(std::span<const Image> levels, DeviceImage& image);

 private:
  const Buffer& staging(VkDeviceSize size);

  Device& device_;
  Owned<VkCommandPool, vkDestroyCommandPool> pool_;
  Owned<VkFence, vkDestroyFence> fence_;
  VkCommandBuffer buffer_ = VK_NULL_HANDLE;
  bool recording_ = false;
  std::vector<Buffer> staged_;
  VkDeviceSize staged_bytes_ = 0;
};

/// Makes all later work, and the host, wait for `stages` and see what they wrote.
void wait_for_stages(VkCommandBuffer commands, VkPipelineStageFlags2 stages);

}  // namespace assay::gpu
