#include "gpu/resources.hpp"

#include <algorithm>

namespace assay::gpu {
namespace {

/// Vulkan has no empty buffers, and a bundle has empty streams.
constexpr VkDeviceSize least_buffer_bytes = 16;

struct Access {
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 reads = VK_ACCESS_2_NONE;
  VkAccessFlags2 writes = VK_ACCESS_2_NONE;
};

Access access_for(Use use) {
  const VkPipelineStageFlags2 tests =
      VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
  switch (use) {
    case Use::none: break;
    case Use::color_target:
      return {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
              VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    case Use::depth_target:
      return {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, tests,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    case Use::read_only_depth:
      return {VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL,
              tests | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_SHADER_READ_BIT};
    case Use::sampled:
      return {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
              VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
              VK_ACCESS_2_SHADER_READ_BIT};
    case Use::copy_source:
      return {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
              VK_ACCESS_2_TRANSFER_READ_BIT};
    case Use::copy_destination:
      return {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
              VK_ACCESS_2_NONE, VK_ACCESS_2_TRANSFER_WRITE_BIT};
  }
  return {};
}

}  // namespace

Buffer::Buffer(Device& device, VkDeviceSize size, Residence residence) : size_(size) {
  constexpr VkBufferUsageFlags inputs =
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  constexpr VkBufferUsageFlags source = VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = std::max(size, least_buffer_bytes),
      .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | (residence == Residence::host ? source : inputs)};
  buffer_ = {device.get(), vkCreateBuffer, info, "create a buffer"};
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device.get(), get(), &needs);
  memory_ = device.allocate(needs, residence);
  check(vkBindBufferMemory(device.get(), get(), memory_.block->memory.get(), memory_.offset),
        "bind a buffer's memory");
}

VkDescriptorBufferInfo Buffer::whole() const {
  return {get(), 0, std::max(size_, least_buffer_bytes)};
}

VkImageLayout layout_for(Use use) { return access_for(use).layout; }

DeviceImage::DeviceImage(Device& device, VkFormat format, Size size, VkImageUsageFlags usage,
                         std::uint32_t levels)
    : format_(format), size_(size) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = extent_of(size),
                               .mipLevels = levels,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .tiling = VK_IMAGE_TILING_OPTIMAL,
                               .usage = usage};
  image_ = {device.get(), vkCreateImage, info, "create an image"};
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(device.get(), get(), &needs);
  memory_ = device.allocate(needs, Residence::device);
  check(vkBindImageMemory(device.get(), get(), memory_.block->memory.get(), memory_.offset),
        "bind an image's memory");

  VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = get(),
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = {aspects(), 0, levels, 0, 1}};
  view_ = {device.get(), vkCreateImageView, view_info, "create an image view"};
  if ((aspects() & VK_IMAGE_ASPECT_STENCIL_BIT) != 0) {
    view_info.subresourceRange.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT;
    depth_view_ = {device.get(), vkCreateImageView, view_info, "create an image view"};
  }
}

VkImageAspectFlags DeviceImage::aspects() const {
  switch (format_) {
    case VK_FORMAT_D16_UNORM: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
      return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
  }
}

VkImageView DeviceImage::sampled_view() const {
  return depth_view_.get() != VK_NULL_HANDLE ? depth_view_.get() : view();
}

void DeviceImage::prepare_for(VkCommandBuffer commands, Use use) {
  const Access before = access_for(use_);
  const Access after = access_for(use);
  if (use == use_ && after.writes == VK_ACCESS_2_NONE) return;
  const VkImageMemoryBarrier2 barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
      .srcStageMask = before.stages,
      .srcAccessMask = before.writes,
      .dstStageMask = after.stages,
      .dstAccessMask = after.reads | after.writes,
      .oldLayout = before.layout,
      .newLayout = after.layout,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = get(),
      .subresourceRange = {aspects(), 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 1,
                                    .pImageMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
  use_ = use;
}

}  // namespace assay::gpu
