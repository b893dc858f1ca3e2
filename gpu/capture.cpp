#include "gpu/capture.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/platform.hpp"

namespace assay::gpu {
namespace {

VkImageAspectFlags aspect_of(Format format) {
  switch (format) {
    case Format::d16:
    case Format::d32: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case Format::s8: return VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
  }
}

Buffer record_read_back(Device& device, VkCommandBuffer commands, DeviceImage& image,
                        Format format) {
  const Size size = image.size();
  Buffer buffer(device, texel_bytes(format) * size.width * size.height, Residence::host);
  image.prepare_for(commands, Use::copy_source);
  const VkBufferImageCopy region{.imageSubresource = {aspect_of(format), 0, 0, 1},
                                 .imageExtent = extent_of(size)};
  vkCmdCopyImageToBuffer(commands, image.get(), layout_for(Use::copy_source), buffer.get(), 1,
                         &region);
  return buffer;
}

Image image_from(const Buffer& buffer, Format format, Size size) {
  Image image(format, size);
  const std::size_t row_bytes = image.row(0).size();
  for (int y = 0; y < size.height; ++y) {
    std::memcpy(image.texel(0, y), buffer.mapped() + y * row_bytes, row_bytes);
  }
  return image;
}

}  // namespace

std::vector<TargetName> choose_targets(std::span<const std::string> globs) {
  std::vector<std::string_view> names;
  std::vector<TargetName> chosen;
  std::vector<std::string> unmatched(globs.begin(), globs.end());
  for (const TargetName& target : target_names()) {
    names.push_back(target.name);
    const auto matches = [&](const std::string& glob) {
      return glob_matches(glob, std::string(target.name));
    };
    if (std::ranges::any_of(globs, matches)) chosen.push_back(target);
    std::erase_if(unmatched, matches);
  }
  if (!unmatched.empty()) {
    fail("no target matches \"{}\"; {}", unmatched.front(), suggest(unmatched.front(), names));
  }
  return chosen;
}

std::vector<TargetName> history_for(std::span<const TargetName> targets) {
  std::vector<std::string> names;
  for (const TargetName& target : targets) {
    if (target.stage == Stage::gbuffer || target.image == &Targets::sensor_state) {
      names.emplace_back("sensor.state");
    } else if (target.image == &Targets::taa) {
      names.emplace_back("taa.color");
    }
  }
  return choose_targets(names);
}

bool includes_ids(std::span<const TargetName> targets) {
  return std::ranges::any_of(targets,
                             [](const TargetName& target) { return target.image == &Targets::id; });
}

std::vector<Image> run_frame(Device& device, Renderer& renderer,
                             std::span<const TargetName> targets) {
  std::vector<Buffer> buffers(targets.size());
  for (const Stage stage : renderer.stages()) {
    renderer.record(stage);
    if (stage == Stage::gbuffer && (includes_ids(targets) || renderer.runs(Stage::object_id))) {
      renderer.record_ids();
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].stage != stage) continue;
      buffers[i] = record_read_back(device, renderer.commands().record(),
                                    renderer.targets().*targets[i].image, targets[i].format);
    }
  }
  renderer.commands().submit();

  std::vector<Image> images;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Size size = (renderer.targets().*targets[i].image).size();
    images.push_back(renderer.runs(targets[i].stage)
                         ? image_from(buffers[i], targets[i].format, size)
                         : Image());
  }
  return images;
}

}  // namespace assay::gpu
