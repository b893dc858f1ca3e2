#include "gpu/descriptors.hpp"

#include "core/error.hpp"
#include "gpu/features.hpp"

namespace assay::gpu {
namespace {

struct SetShape {
  std::uint32_t uniforms;
  std::uint32_t storages;
  std::uint32_t images;

  [[nodiscard]] VkDescriptorType type_of(std::uint32_t binding) const {
    if (binding < uniforms) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (binding < uniforms + storages) return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  }
};

/// In the order of `SetKind`.
constexpr std::array<SetShape, 5> set_shapes{
    {{1, 0, 4}, {2, 0, texture_slots}, {1, 7, 7}, {0, 4, 0}, {0, 0, screen_inputs}}};
/// The most of each type that any set has.
constexpr SetShape largest_set{2, 7, texture_slots};
constexpr std::uint32_t sets_in_pool = 256;

}  // namespace

Descriptors::Descriptors(const Device& device) : device_(device) {
  for (const SetShape& shape : set_shapes) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (std::uint32_t i = 0; i < shape.uniforms + shape.storages + shape.images; ++i) {
      VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT;
      if (shape.type_of(i) != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
        stages |= VK_SHADER_STAGE_FRAGMENT_BIT;
      }
      bindings.push_back({i, shape.type_of(i), 1, stages});
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<std::uint32_t>(bindings.size()),
        .pBindings = bindings.data()};
    layouts_.emplace_back(device.get(), vkCreateDescriptorSetLayout, info, "create a set layout");
  }
}

VkDescriptorSetLayout Descriptors::layout(SetKind kind) const {
  return layouts_[static_cast<std::size_t>(kind)].get();
}

VkDescriptorSet Descriptors::allocate(SetKind kind) {
  const std::size_t pool = sets_made_++ / sets_in_pool;
  if (pool == pools_.size()) {
    const std::array<VkDescriptorPoolSize, 3> sizes{
        {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, largest_set.uniforms * sets_in_pool},
         {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, largest_set.storages * sets_in_pool},
         {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, largest_set.images * sets_in_pool}}};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = sets_in_pool,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    pools_.emplace_back(device_.get(), vkCreateDescriptorPool, info, "create a descriptor pool");
  }
  VkDescriptorSetLayout set_layout = layout(kind);
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pools_[pool].get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &set_layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(device_.get(), &info, &set), "allocate a descriptor set");
  return set;
}

VkDescriptorSet Descriptors::make(SetKind kind, std::span<const VkDescriptorBufferInfo> buffers,
                                  std::span<const VkDescriptorImageInfo> images) {
  const std::uint32_t limit = device_.limits().maxStorageBufferRange;
  for (const VkDescriptorBufferInfo& buffer : buffers) {
    if (buffer.range > limit) {
      fail("needs a buffer of {} bytes, and {} allows at most {}", buffer.range,
           device_.physical().name(), limit);
    }
  }

  VkDescriptorSet set = allocate(kind);
  std::vector<VkWriteDescriptorSet> writes;
  for (std::uint32_t i = 0; i < buffers.size() + images.size(); ++i) {
    const bool is_buffer = i < buffers.size();
    writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                      .dstSet = set,
                      .dstBinding = i,
                      .descriptorCount = 1,
                      .descriptorType = set_shapes.at(static_cast<std::size_t>(kind)).type_of(i),
                      .pImageInfo = is_buffer ? nullptr : &images[i - buffers.size()],
                      .pBufferInfo = is_buffer ? &buffers[i] : nullptr});
  }
  vkUpdateDescriptorSets(device_.get(), writes.size(), writes.data(), 0, nullptr);
  return set;
}

void Descriptors::reset() {
  for (const auto& pool : pools_) {
    check(vkResetDescriptorPool(device_.get(), pool.get(), 0), "reset a descriptor pool");
  }
  sets_made_ = 0;
}

}  // namespace assay::gpu
