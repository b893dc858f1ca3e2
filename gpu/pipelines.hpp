// Each pass's fixed-function state, and a cache of pipelines.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "gpu/descriptors.hpp"
#include "gpu/frame.hpp"
#include "gpu/shaders.hpp"

namespace assay::gpu {

enum class Pass {
  // These draw meshes.
  shadow,
  gbuffer,
  id,
  effects,
  motion,
  // These cover the screen. `filter` is any that writes RGBA16F with no stencil test.
  lighting,
  motion_sky,
  filter,
  final,
  // Those of the added stages, which write RGBA16F and R32F.
  added_color,
  added_value,
};

class Pipelines {
 public:
  Pipelines(const Device& device, const Descriptors& descriptors, const Shaders& shaders);

  /// An empty `fragment` draws depth alone.
  VkPipeline get(Pass pass, const std::string& fragment, const Features& features = {},
                 Blend blend = Blend::none);

  [[nodiscard]] VkPipelineLayout mesh_layout() const { return mesh_layout_.get(); }
  [[nodiscard]] VkPipelineLayout screen_layout() const { return screen_layout_.get(); }
  [[nodiscard]] VkPipelineLayout added_layout() const { return added_layout_.get(); }

 private:
  using Pipeline = Owned<VkPipeline, vkDestroyPipeline>;

  Pipeline create(Pass pass, const std::string& fragment, const Features& features, Blend blend);
  VkShaderModule shader_module(const std::string& name);

  const Device& device_;
  const Shaders& shaders_;
  Owned<VkPipelineLayout, vkDestroyPipelineLayout> mesh_layout_;
  Owned<VkPipelineLayout, vkDestroyPipelineLayout> screen_layout_;
  Owned<VkPipelineLayout, vkDestroyPipelineLayout> added_layout_;
  std::map<std::string, Owned<VkShaderModule, vkDestroyShaderModule>> modules_;
  std::map<std::tuple<Pass, std::string, Features, Blend>, Pipeline> pipelines_;
};

}  // namespace assay::gpu
