// The descriptor sets that the shaders declare, and pools of them that last for a frame.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "gpu/device.hpp"

namespace assay::gpu {

/// `inputs` takes the place of `material` in passes that cover the screen. `streams` is id.vert's.
enum class SetKind { frame, material, draw, streams, inputs };

inline constexpr std::uint32_t screen_inputs = 7;

class Descriptors {
 public:
  explicit Descriptors(const Device& device);

  [[nodiscard]] VkDescriptorSetLayout layout(SetKind kind) const;

  /// Bindings count through `buffers`, uniform before storage, and then through `images`.
  VkDescriptorSet make(SetKind kind, std::span<const VkDescriptorBufferInfo> buffers,
                       std::span<const VkDescriptorImageInfo> images);

  /// Frees every set. The device must be idle.
  void reset();

 private:
  VkDescriptorSet allocate(SetKind kind);

  const Device& device_;
  std::vector<Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>> layouts_;
  std::vector<Owned<VkDescriptorPool, vkDestroyDescriptorPool>> pools_;
  std::size_t sets_made_ = 0;
};

}  // namespace assay::gpu
