// Draws a bundle's frames in turn, and carries the history from each to the next.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

#include "gpu/draw.hpp"
#include "gpu/targets.hpp"

namespace assay::gpu {

class Renderer {
 public:
  Renderer(Device& device, const Shaders& shaders, const Bundle& bundle, bool with_ids);

  /// Reads the bundle's next frame, and uploads what is new in it. The last frame's results become
  /// the history. Its stages may then be run any number of times, with the same results.
  void next_frame();

  [[nodiscard]] bool runs(Stage stage) const {
    return !is_added(stage) || frame_.added.contains(stage);
  }
  /// Those that this frame runs, in order.
  [[nodiscard]] std::vector<Stage> stages() const;

  /// These only record. passes.cpp has them.
  void record(Stage stage);
  void record_ids();

  [[nodiscard]] Commands& commands() { return context_.commands; }
  [[nodiscard]] Targets& targets() { return targets_; }

 private:
  using Images = std::initializer_list<DeviceImage*>;

  void load_history(const Frame& frame);
  /// The picture as it reaches a stage.
  DeviceImage& color_before(Stage stage);

  void record_shadow();
  void record_gbuffer();
  void record_lighting();
  void record_effects();
  void record_motion();
  void record_added(Stage stage);
  void record_filter(const std::string& shader, Images inputs, DeviceImage& output);

  /// Makes targets readable, so it must come before the pass begins.
  VkDescriptorSet inputs_set(Images inputs);
  void draw_screen(Pass pass, const std::string& shader, VkDescriptorSet inputs, int stencil = 0);
  void draw_mesh(Pass pass, VkPipeline pipeline, const DeviceDraw& draw);
  void bind_frame_for_meshes();
  [[nodiscard]] float far_depth() const { return bundle_.reversed_z ? 0 : 1; }

  const Bundle& bundle_;
  bool with_ids_;
  Context context_;
  Targets targets_;
  int next_number_;
  DeviceFrame frame_;
  VkDescriptorSet frame_set_ = VK_NULL_HANDLE;
};

}  // namespace assay::gpu
