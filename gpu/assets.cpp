#include "gpu/assets.hpp"

#include <algorithm>
#include <cstring>

#include "core/dds_file.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace assay::gpu {
namespace {

constexpr std::size_t vec3_bytes = 12;
constexpr std::size_t vec4_bytes = 16;
constexpr std::size_t matrix_bytes = 64;

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
  Number value{};
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

/// One more than the greatest.
std::uint64_t end_of_numbers(std::string_view bytes) {
  std::uint64_t end = 0;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint32_t)) {
    end = std::max(end, number_at<std::uint32_t>(bytes, at) + std::uint64_t{1});
  }
  return end;
}

void require_length(const std::string& file, std::size_t bytes, std::size_t vertex_count,
                    std::size_t stride) {
  if (bytes != vertex_count * stride) {
    fail("{}: has {} bytes, but {} vertices need {}", file, bytes, vertex_count,
         vertex_count * stride);
  }
}

std::size_t count_of(const std::string& file, std::size_t bytes, std::size_t stride,
                     std::string_view things) {
  if (bytes % stride != 0) {
    fail("{}: has {} bytes, which is not a whole number of {}", file, bytes, things);
  }
  return bytes / stride;
}

std::string read_stream(const std::string& file, std::size_t vertex_count, std::size_t stride) {
  std::string bytes = read_file(file);
  require_length(file, bytes.size(), vertex_count, stride);
  return bytes;
}

VkFormat texture_format(Format format) {
  switch (format) {
    case Format::rgba8_srgb: return VK_FORMAT_R8G8B8A8_SRGB;
    case Format::rgba16: return VK_FORMAT_R16G16B16A16_UNORM;
    case Format::rgba16f: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::rgba32f: return VK_FORMAT_R32G32B32A32_SFLOAT;
    default: return VK_FORMAT_R8G8B8A8_UNORM;
  }
}

}  // namespace

std::vector<Image> read_dds(const std::string& file) {
  const std::string bytes = read_file(file);
  return within(file, [&] { return decode_dds(bytes); });
}

Assets::Assets(Device& device, Commands& commands) : device_(device), commands_(commands) {
  Block ones;
  ones.vector(std::array<float, 4>{1, 1, 1, 1});
  ones_ = commands.upload(ones.bytes());
  zeros_ = commands.upload(std::string(vec4_bytes, '\0'));
  Image white(Format::rgba8, {1, 1});
  white.store(0, 0, {1, 1, 1, 1});
  white_ = upload_texture({&white, 1});
}

Assets::Entry& Assets::cached(const std::string& key, const std::function<void(Entry&)>& load) {
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    Entry entry;
    load(entry);
    found = entries_.emplace(key, std::move(entry)).first;
  }
  found->second.used = true;
  return found->second;
}

void Assets::drop_unused() {
  std::erase_if(entries_, [](const auto& item) { return !item.second.used; });
  for (auto& [key, entry] : entries_) entry.used = false;
}

const Buffer& Assets::stream(const std::string& file) {
  const auto load = [&](Entry& entry) { entry.buffer = commands_.upload(read_file(file)); };
  return cached("stream " + file, load).buffer;
}

const Assets::Entry& Assets::indices(const std::string& file) {
  return cached("indices " + file, [&](Entry& entry) {
    const std::string bytes = read_file(file);
    count_of(file, bytes.size(), vec3_bytes, "triangles");
    entry.end = end_of_numbers(bytes);
    entry.buffer = commands_.upload(bytes);
  });
}

const Assets::Entry& Assets::influences(const Mesh& mesh, std::size_t vertex_count) {
  std::string key = fmt::format("influences {}", vertex_count);
  for (const Influence& set : mesh.influences) key += '\0' + set.joints + '\0' + set.weights;
  for (const std::string& file : mesh.vat) key += '\0' + file;
  return cached(key, [&](Entry& entry) {
    std::string joined;
    for (const Influence& set : mesh.influences) {
      const std::string numbers = read_stream(set.joints, vertex_count, vec4_bytes);
      const std::string weights = read_stream(set.weights, vertex_count, vec4_bytes);
      for (std::size_t at = 0; at < numbers.size(); at += sizeof(std::uint32_t)) {
        if (number_at<float>(weights, at) > 0) {
          entry.end = std::max(entry.end, number_at<std::uint32_t>(numbers, at) + std::uint64_t{1});
        }
      }
      joined.append(numbers).append(weights);
    }
    if (!mesh.vat.front().empty()) {
      const std::size_t first = joined.size();
      const std::size_t bytes = vertex_count * vec4_bytes;
      for (const std::string& file : mesh.vat) {
        joined +=
            file.empty() ? std::string(bytes, '\0') : read_stream(file, vertex_count, vec4_bytes);
      }
      entry.elements_end = end_of_numbers(std::string_view(joined).substr(first, bytes));
    }
    entry.buffer = commands_.upload(joined);
  });
}

const Buffer& Assets::morph_offsets(const Mesh& mesh, std::size_t vertex_count) {
  std::vector<std::string> files;
  for (const MorphTarget& target : mesh.morph_targets) {
    if (!target.positions.empty()) files.push_back(target.positions);
    if (!target.normals.empty()) files.push_back(target.normals);
  }
  std::string key = fmt::format("morphs {}", vertex_count);
  for (const std::string& file : files) key += '\0' + file;
  const auto load = [&](Entry& entry) {
    std::string joined;
    for (const std::string& file : files) joined += read_stream(file, vertex_count, vec3_bytes);
    entry.buffer = commands_.upload(joined);
  };
  return cached(key, load).buffer;
}

DeviceMesh Assets::mesh(const Mesh& mesh) {
  const Buffer& positions = stream(mesh.positions);
  const std::size_t count = count_of(mesh.positions, positions.size(), vec3_bytes, "positions");
  DeviceMesh result{.vertex_count = static_cast<std::uint32_t>(count),
                    .streams = {&positions, &zeros_, &zeros_, &ones_},
                    .strides = {vec3_bytes}};
  const auto add = [&](std::size_t index, const std::string& file, std::size_t stride) {
    if (file.empty()) return;
    const Buffer& buffer = stream(file);
    require_length(file, buffer.size(), count, stride);
    result.streams.at(index) = &buffer;
    result.strides.at(index) = stride;
  };
  add(1, mesh.normals, vec3_bytes);
  add(2, mesh.uvs, vec4_bytes);
  add(3, mesh.colors, vec4_bytes);

  const Entry& triangles = indices(mesh.indices);
  if (triangles.end > count) {
    fail("{}: the index {} is out of range, as {} has {} vertices", mesh.indices, triangles.end - 1,
         mesh.positions, count);
  }
  if (triangles.end > device_.limits().maxDrawIndexedIndexValue + std::uint64_t{1}) {
    fail("{}: the index {} is past the limit of {}", mesh.indices, triangles.end - 1,
         device_.physical().name());
  }
  result.indices = &triangles.buffer;
  result.index_count = triangles.buffer.size() / sizeof(std::uint32_t);

  const Entry& skin = influences(mesh, count);
  result.influences = &skin.buffer;
  result.joints_needed = skin.end;
  result.elements_needed = skin.elements_end;
  result.morph_offsets = &morph_offsets(mesh, count);
  return result;
}

const Buffer& Assets::joints(const std::string& file, std::uint64_t needed) {
  if (file.empty()) return zeros_;
  const Buffer& buffer = stream(file);
  const std::size_t count = count_of(file, buffer.size(), matrix_bytes, "matrices");
  if (needed > count) {
    fail("{}: has {} joints, so the mesh's joint {} is out of range", file, count, needed - 1);
  }
  return buffer;
}

DeviceImage Assets::upload_texture(std::span<const Image> levels) {
  const Size size = levels.front().size();
  const std::int64_t limit = device_.limits().maxImageDimension2D;
  if (std::max(size.width, size.height) > limit) {
    fail("is {}x{}, and {} allows at most {} a side", size.width, size.height,
         device_.physical().name(), limit);
  }
  const VkFormat format = texture_format(levels.front().format());
  require_format(device_.physical(), format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
  DeviceImage image(device_, format, size,
                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, levels.size());
  commands_.upload(levels, image);
  return image;
}

const DeviceImage& Assets::image(const std::string& file) {
  const auto load = [&](Entry& entry) {
    const std::vector<Image> levels = read_dds(file);
    entry.image = within(file, [&] { return upload_texture(levels); });
  };
  return cached("texture " + file, load).image;
}

VkDescriptorImageInfo Assets::texture(const TextureSlot& slot) {
  const Sampling& sampling = slot.sampling;
  if (slot.file.empty()) return {sampler(sampling), white_.view(), layout_for(Use::sampled)};

  const DeviceImage& own = image(slot.file);
  if (sampling.filter == VK_FILTER_LINEAR || sampling.min_filter == VK_FILTER_LINEAR ||
      sampling.mip_filter == VK_SAMPLER_MIPMAP_MODE_LINEAR) {
    within(slot.file, [&] {
      require_format(device_.physical(), own.format(),
                     VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    });
  }
  return {sampler(sampling), own.view(), layout_for(Use::sampled)};
}

VkSampler Assets::sampler(const Sampling& sampling) {
  for (const auto& [key, made] : samplers_) {
    if (key == sampling) return made.get();
  }
  const float most_bias = device_.limits().maxSamplerLodBias;
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = sampling.filter,
      .minFilter = sampling.min_filter,
      .mipmapMode = sampling.mip_filter,
      .addressModeU = sampling.wrap_u,
      .addressModeV = sampling.wrap_v,
      .mipLodBias = std::clamp(sampling.mip_bias, -most_bias, most_bias),
      .compareEnable = sampling.compare ? VK_TRUE : VK_FALSE,
      .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
      // A quarter still rounds to level 0, but unlike 0 it lets the minification filter be chosen.
      .maxLod = sampling.mips ? VK_LOD_CLAMP_NONE : 0.25F};
  Owned<VkSampler, vkDestroySampler> made(device_.get(), vkCreateSampler, info, "create a sampler");
  samplers_.emplace_back(sampling, std::move(made));
  return samplers_.back().second.get();
}

}  // namespace assay::gpu
