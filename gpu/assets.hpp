// A bundle's buffers and textures on the device. Each is checked and uploaded once, by its name.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gpu/commands.hpp"
#include "gpu/frame.hpp"

namespace assay::gpu {

/// What a mesh lacks is a stand-in, with a stride of 0.
struct DeviceMesh {
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;
  /// One more than the greatest joint that has any weight.
  std::uint64_t joints_needed = 0;
  /// The same for the elements of a vat.
  std::uint64_t elements_needed = 0;
  /// Positions, normals, UVs and colours.
  std::array<const Buffer*, 4> streams{};
  std::array<VkDeviceSize, 4> strides{};
  const Buffer* indices = nullptr;
  /// The mesh's streams of each kind, joined in their order.
  const Buffer* influences = nullptr;
  const Buffer* morph_offsets = nullptr;
};

/// The levels of a DDS file. Errors name it.
std::vector<Image> read_dds(const std::string& file);

class Assets {
 public:
  Assets(Device& device, Commands& commands);

  /// What these return lasts until a `drop_unused` for which it was not asked for again.
  DeviceMesh mesh(const Mesh& mesh);
  /// A stand-in if `file` is empty.
  const Buffer& joints(const std::string& file, std::uint64_t needed);
  const DeviceImage& image(const std::string& file);
  /// White if the slot is empty.
  VkDescriptorImageInfo texture(const TextureSlot& slot);

  VkSampler sampler(const Sampling& sampling);

  /// Frees what has not been asked for since the last call. The device must be idle.
  void drop_unused();

 private:
  struct Entry {
    Buffer buffer;
    DeviceImage image;
    /// For indices and joint numbers: one more than the greatest.
    std::uint64_t end = 0;
    std::uint64_t elements_end = 0;
    bool used = false;
  };

  /// Keys start with the kind of data, since one file may serve as two kinds.
  Entry& cached(const std::string& key, const std::function<void(Entry&)>& load);
  const Buffer& stream(const std::string& file);
  const Entry& indices(const std::string& file);
  const Entry& influences(const Mesh& mesh, std::size_t vertex_count);
  const Buffer& morph_offsets(const Mesh& mesh, std::size_t vertex_count);
  DeviceImage upload_texture(std::span<const Image> levels);

  Device& device_;
  Commands& commands_;
  Buffer zeros_;
  Buffer ones_;
  DeviceImage white_;
  std::map<std::string, Entry> entries_;
  std::vector<std::pair<Sampling, Owned<VkSampler, vkDestroySampler>>> samplers_;
};

}  // namespace assay::gpu
