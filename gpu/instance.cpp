#include "gpu/instance.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <locale>

#include "core/error.hpp"
#include "gpu/owned.hpp"

namespace assay::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL print_problem(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data,
                                             void* problems) {
  ++*static_cast<std::atomic<int>*>(problems);
  std::fprintf(stderr, "validation: %s\n", data->pMessage);
  return VK_FALSE;
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

int preference(const PhysicalDevice& device) {
  switch (device.properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 1;
    default: return 0;
  }
}

}  // namespace

void check(VkResult result, std::string_view action) {
  switch (result) {
    case VK_SUCCESS: return;
    case VK_ERROR_OUT_OF_HOST_MEMORY: fail("cannot {}: out of memory", action);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: fail("cannot {}: out of device memory", action);
    case VK_ERROR_DEVICE_LOST: fail("cannot {}: the device was lost", action);
    case VK_ERROR_INITIALIZATION_FAILED: fail("cannot {}: the driver failed to start", action);
    default: fail("cannot {}: Vulkan error {}", action, static_cast<int>(result));
  }
}

std::string PhysicalDevice::api_version() const {
  const std::uint32_t version = properties.apiVersion;
  return fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                     VK_API_VERSION_PATCH(version));
}

Instance::Instance(std::atomic<int>* problems) {
  // General messages are left out: they are the loader's remarks on other drivers of the machine.
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = print_problem,
      .pUserData = problems};
  const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .pNext = &messenger,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
  const std::array<const char*, 2> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                              VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "assay-vulkan",
                                      .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};
  if (problems != nullptr) {
    info.pNext = &validation;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
    info.enabledExtensionCount = extensions.size();
    info.ppEnabledExtensionNames = extensions.data();
  }

  const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
  if (result == VK_ERROR_LAYER_NOT_PRESENT && problems != nullptr) {
    fail("--validate needs the layer {}, which is not installed", validation_layer);
  }
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail("no Vulkan driver was found");
  check(result, "start Vulkan");
  if (problems != nullptr) {
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
    const VkResult listening = create(instance_, &messenger, nullptr, &messenger_);
    if (listening != VK_SUCCESS) vkDestroyInstance(instance_, nullptr);
    check(listening, "listen to validation");
  }
}

Instance::~Instance() {
  if (messenger_ != VK_NULL_HANDLE) {
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT"));
    destroy(instance_, messenger_, nullptr);
  }
  vkDestroyInstance(instance_, nullptr);
}

std::vector<PhysicalDevice> Instance::devices() const {
  std::uint32_t count = 0;
  // The loader reports drivers that have no hardware as a failure.
  if (vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS || count == 0) {
    fail("no Vulkan device was found");
  }
  std::vector<VkPhysicalDevice> handles(count);
  check(vkEnumeratePhysicalDevices(instance_, &count, handles.data()), "list the devices");
  handles.resize(count);

  std::vector<PhysicalDevice> found;
  for (VkPhysicalDevice handle : handles) {
    PhysicalDevice device{.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &device.properties);
    if (device.properties.apiVersion >= VK_API_VERSION_1_2) {
      device.driver.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES;
      VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                      .pNext = &device.driver};
      vkGetPhysicalDeviceProperties2(handle, &all);
    }
    found.push_back(device);
  }
  return found;
}

PhysicalDevice Instance::choose(const std::string& wanted) const {
  const std::vector<PhysicalDevice> all = devices();
  if (wanted.empty()) return *std::ranges::max_element(all, {}, preference);

  // Longer numbers are parts of names, as in "4090".
  const bool is_index =
      wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  std::string names;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool named =
        in_lower_case(all[i].name()).find(in_lower_case(wanted)) != std::string::npos;
    if (is_index ? std::stoul(wanted) == i : named) return all[i];
    names += fmt::format("\n  {}: {}", i, all[i].name());
  }
  fail("no Vulkan device matches \"{}\". There are:{}", wanted, names);
}

}  // namespace assay::gpu
