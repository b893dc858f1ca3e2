// A Vulkan layer under which no device supports D32_SFLOAT_S8_UINT.
#include <vulkan/vk_layer.h>

#include <string_view>

namespace {

/// The next layer's functions. A layer has nowhere to keep them but a global.
struct NextLayer {
  PFN_vkGetInstanceProcAddr instance_function = nullptr;
  PFN_vkGetDeviceProcAddr device_function = nullptr;
  PFN_vkGetPhysicalDeviceFormatProperties format_properties = nullptr;
  PFN_vkCreateDevice create_device = nullptr;
} next_layer;

/// Takes this layer's link off the chain that the loader puts in a create info.
template <class Chain>
auto* take_link(const void* next, VkStructureType type) {
  auto* chain = static_cast<Chain*>(const_cast<void*>(next));
  while (chain->sType != type || chain->function != VK_LAYER_LINK_INFO) {
    chain = static_cast<Chain*>(const_cast<void*>(chain->pNext));
  }
  auto* link = chain->u.pLayerInfo;
  chain->u.pLayerInfo = link->pNext;
  return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  const auto find = take_link<VkLayerInstanceCreateInfo>(
                        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                        ->pfnNextGetInstanceProcAddr;
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  const VkResult result = create(info, allocator, instance);
  if (result != VK_SUCCESS) return result;
  next_layer.instance_function = find;
  next_layer.format_properties = reinterpret_cast<PFN_vkGetPhysicalDeviceFormatProperties>(
      find(*instance, "vkGetPhysicalDeviceFormatProperties"));
  next_layer.create_device =
      reinterpret_cast<PFN_vkCreateDevice>(find(*instance, "vkCreateDevice"));
  return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  next_layer.device_function =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  return next_layer.create_device(physical, info, allocator, device);
}

void format_properties(VkPhysicalDevice physical, VkFormat format, VkFormatProperties* properties) {
  next_layer.format_properties(physical, format, properties);
  if (format == VK_FORMAT_D32_SFLOAT_S8_UINT) *properties = {};
}

}  // namespace

extern "C" PFN_vkVoidFunction layer_device_function(VkDevice device, const char* name) {
  return next_layer.device_function(device, name);
}

extern "C" PFN_vkVoidFunction layer_instance_function(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
  if (wanted == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(create_device);
  if (wanted == "vkGetPhysicalDeviceFormatProperties") {
    return reinterpret_cast<PFN_vkVoidFunction>(format_properties);
  }
  return next_layer.instance_function(instance, name);
}
