#include "gpu/commands.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <limits>

namespace assay::gpu {
namespace {

constexpr VkDeviceSize most_staged_bytes = VkDeviceSize{128} << 20;

}  // namespace

Commands::Commands(Device& device)
    : device_(device),
      pool_(device.get(), vkCreateCommandPool,
            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = device.queue_family()},
            "create a command pool"),
      fence_(device.get(), vkCreateFence,
             VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "create a fence") {
  const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = pool_.get(),
                                         .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device.get(), &info, &buffer_), "allocate a command buffer");
}

VkCommandBuffer Commands::record() {
  if (!recording_) {
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "begin commands");
    recording_ = true;
  }
  return buffer_;
}

double Commands::submit() {
  if (!recording_) return 0;
  // Buffers are written only by copies, so this is the one barrier that they need.
  wait_for_stages(buffer_, VK_PIPELINE_STAGE_2_TRANSFER_BIT);
  recording_ = false;
  check(vkEndCommandBuffer(buffer_), "record commands");

  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
  VkFence fence = fence_.get();
  constexpr std::uint64_t forever = std::numeric_limits<std::uint64_t>::max();
  const auto start = std::chrono::steady_clock::now();
  check(vkQueueSubmit(device_.queue(), 1, &info, fence), "submit commands");
  check(vkWaitForFences(device_.get(), 1, &fence, VK_TRUE, forever), "run commands");
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

  check(vkResetFences(device_.get(), 1, &fence), "reset a fence");
  check(vkResetCommandPool(device_.get(), pool_.get(), 0), "reset a command pool");
  staged_.clear();
  staged_bytes_ = 0;
  return taken.count();
}

const Buffer& Commands::staging(VkDeviceSize size) {
  if (staged_bytes_ > most_staged_bytes) submit();
  staged_bytes_ += size;
  return staged_.emplace_back(device_, size, Residence::host);
}

Buffer Commands::upload(std::string_view bytes) {
  Buffer buffer(device_, bytes.size(), Residence::device);
  if (!bytes.empty()) {
    const Buffer& source = staging(bytes.size());
    std::memcpy(source.mapped(), bytes.data(), bytes.size());
    const VkBufferCopy region{.size = bytes.size()};
    vkCmdCopyBuffer(record(), source.get(), buffer.get(), 1, &region);
  }
  return buffer;
}

void Commands::upload(std::span<const Image> levels, DeviceImage& image) {
  image.prepare_for(record(), Use::copy_destination);
  for (std::uint32_t index = 0; index < levels.size(); ++index) {
    const Image& level = levels[index];
    const std::size_t row_bytes = level.row(0).size();
    const Buffer& source = staging(row_bytes * level.size().height);
    for (int y = 0; y < level.size().height; ++y) {
      std::memcpy(source.mapped() + y * row_bytes, level.row(y).data(), row_bytes);
    }
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, index, 0, 1},
                                   .imageExtent = extent_of(level.size())};
    vkCmdCopyBufferToImage(record(), source.get(), image.get(), layout_for(Use::copy_destination),
                           1, &region);
  }
  image.prepare_for(record(), Use::sampled);
}

void wait_for_stages(VkCommandBuffer commands, VkPipelineStageFlags2 stages) {
  const VkMemoryBarrier2 barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
      .srcStageMask = stages,
      .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
      .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
      .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_HOST_READ_BIT};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace assay::gpu
