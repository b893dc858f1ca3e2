#include "gpu/device.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"

namespace assay::gpu {
namespace {

constexpr VkDeviceSize shared_block_bytes = VkDeviceSize{16} << 20;

std::string_view format_name(VkFormat format) {
  switch (format) {
    case VK_FORMAT_R8_UNORM: return "R8_UNORM";
    case VK_FORMAT_R8G8B8A8_UNORM: return "R8G8B8A8_UNORM";
    case VK_FORMAT_R8G8B8A8_SRGB: return "R8G8B8A8_SRGB";
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32: return "A2B10G10R10_UNORM_PACK32";
    case VK_FORMAT_R16G16B16A16_UNORM: return "R16G16B16A16_UNORM";
    case VK_FORMAT_R16G16B16A16_SFLOAT: return "R16G16B16A16_SFLOAT";
    case VK_FORMAT_R32G32_UINT: return "R32G32_UINT";
    case VK_FORMAT_R32G32B32A32_SFLOAT: return "R32G32B32A32_SFLOAT";
    case VK_FORMAT_D16_UNORM: return "D16_UNORM";
    case VK_FORMAT_D32_SFLOAT_S8_UINT: return "D32_SFLOAT_S8_UINT";
    default: return "of an image";
  }
}

void require_limits(const PhysicalDevice& device) {
  const auto require = [&](std::string_view name, std::uint32_t limit, std::uint32_t needed) {
    if (limit < needed) {
      fail("{} has a {} of {}, and {} is needed", device.name(), name, limit, needed);
    }
  };
  // The only ones for which Vulkan's minimum is not enough.
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  require("maxColorAttachments", limits.maxColorAttachments, 6);
  require("maxFragmentOutputAttachments", limits.maxFragmentOutputAttachments, 6);
  require("maxPerStageDescriptorStorageBuffers", limits.maxPerStageDescriptorStorageBuffers, 11);
  require("maxPerStageDescriptorSamplers", limits.maxPerStageDescriptorSamplers, 28);
  require("maxPerStageDescriptorSampledImages", limits.maxPerStageDescriptorSampledImages, 28);
}

}  // namespace

void require_format(const PhysicalDevice& device, VkFormat format, VkFormatFeatureFlags features) {
  constexpr std::array<std::pair<VkFormatFeatureFlags, std::string_view>, 5> uses{
      {{VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, "draw into"},
       {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, "draw depth into"},
       {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, "blend into"},
       {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, "sample"},
       {VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, "filter"}}};
  VkFormatProperties properties{};
  vkGetPhysicalDeviceFormatProperties(device.handle, format, &properties);
  for (const auto& [feature, verb] : uses) {
    if ((features & feature & ~properties.optimalTilingFeatures) != 0) {
      fail("{} cannot {} the format {}", device.name(), verb, format_name(format));
    }
  }
}

Device::Device(const PhysicalDevice& physical) : physical_(physical) {
  if (physical.properties.apiVersion < VK_API_VERSION_1_3) {
    fail("{} has Vulkan {}, and 1.3 is needed", physical.name(), physical.api_version());
  }
  VkPhysicalDeviceFeatures supported{};
  vkGetPhysicalDeviceFeatures(physical.handle, &supported);
  if (supported.independentBlend == VK_FALSE) {
    fail("{} lacks the feature independentBlend", physical.name());
  }
  require_limits(physical);
  find_queue_family();
  vkGetPhysicalDeviceMemoryProperties(physical.handle, &memory_);

  const VkPhysicalDeviceFeatures features{.fullDrawIndexUint32 = supported.fullDrawIndexUint32,
                                          .independentBlend = VK_TRUE};
  // Every device with Vulkan 1.3 has these.
  const VkPhysicalDeviceVulkan13Features core{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &core,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features};
  check(vkCreateDevice(physical.handle, &info, nullptr, &device_), "open " + physical.name());
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Device::~Device() { vkDestroyDevice(device_, nullptr); }

void Device::find_queue_family() {
  std::uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(physical_.handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical_.handle, &count, families.data());
  for (std::uint32_t i = 0; i < count; ++i) {
    if ((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
      queue_family_ = i;
      timestamp_bits_ = families[i].timestampValidBits;
      return;
    }
  }
  fail("{} has no graphics queue", physical_.name());
}

std::uint32_t Device::memory_type(std::uint32_t allowed, Residence residence) const {
  using Choices = std::array<VkMemoryPropertyFlags, 2>;
  constexpr VkMemoryPropertyFlags coherent =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  // The host reads uncached memory very slowly.
  const Choices choices = residence == Residence::host
                              ? Choices{coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent}
                              : Choices{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
  for (const VkMemoryPropertyFlags wanted : choices) {
    for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
      const bool suits = (memory_.memoryTypes[type].propertyFlags & wanted) == wanted;
      if (suits && (allowed >> type & 1) != 0) return type;
    }
  }
  fail("{} has no suitable memory", physical_.name());
}

Allocation Device::allocate(const VkMemoryRequirements& needs, Residence residence) {
  const std::uint32_t type = memory_type(needs.memoryTypeBits, residence);
  std::weak_ptr<MemoryBlock>& open = open_blocks_[{type, residence}];
  if (const std::shared_ptr<MemoryBlock> block = open.lock()) {
    const VkDeviceSize offset =
        round_up(block->used, std::max(needs.alignment, limits().bufferImageGranularity));
    if (offset + needs.size <= block->size) {
      block->used = offset + needs.size;
      return {block, offset};
    }
  }

  const bool shared = needs.size < shared_block_bytes / 2;
  const auto block = std::make_shared<MemoryBlock>();
  block->size = shared ? shared_block_bytes : needs.size;
  block->used = needs.size;
  const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .allocationSize = block->size,
                                  .memoryTypeIndex = type};
  block->memory = {device_, vkAllocateMemory, info,
                   fmt::format("allocate {} MiB on {}", block->size >> 20, physical_.name())};
  if (residence == Residence::host) {
    void* mapped = nullptr;
    check(vkMapMemory(device_, block->memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
    block->mapped = static_cast<char*>(mapped);
  }
  if (shared) open = block;
  return {block, 0};
}

}  // namespace assay::gpu
