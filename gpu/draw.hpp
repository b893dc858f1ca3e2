// Makes a frame's draws ready to record: their buffers, descriptor sets and pipelines.
#pragma once

#include <vector>

#include "gpu/assets.hpp"
#include "gpu/pipelines.hpp"

namespace assay::gpu {

struct DeviceDraw {
  DrawState state;
  DeviceMesh mesh;
  DeviceMesh previous_mesh;
  /// Material, draw and, for the pass `id` alone, streams.
  std::array<VkDescriptorSet, 3> sets{};
  /// Each is null if the draw has no part in that pass. `surface` is for `gbuffer` or `effects`.
  VkPipeline shadow = VK_NULL_HANDLE;
  VkPipeline surface = VK_NULL_HANDLE;
  VkPipeline motion = VK_NULL_HANDLE;
  VkPipeline id = VK_NULL_HANDLE;
};

struct DeviceStage {
  std::string shader;
  Features features;
  VkDescriptorSet set;
};

struct DeviceFrame {
  /// The frame's, the materials' and the draws' blocks.
  Buffer blocks;
  VkDescriptorBufferInfo frame_block{};
  float constant_bias = 0;
  float slope_bias = 0;
  /// Without those that have no triangles.
  std::vector<DeviceDraw> draws;
  std::map<Stage, DeviceStage> added;
};

/// What lasts from one frame to the next.
struct Context {
  Context(Device& open_device, const Shaders& shaders)
      : device(open_device),
        commands(device),
        assets(device, commands),
        descriptors(device),
        pipelines(device, descriptors, shaders) {}

  Device& device;
  Commands commands;
  Assets assets;
  Descriptors descriptors;
  Pipelines pipelines;
};

/// Records the uploads. Throws at anything that would take a shader outside a buffer.
DeviceFrame prepare_draws(Context& context, const Frame& frame, bool with_ids);

}  // namespace assay::gpu
