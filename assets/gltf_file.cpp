#include "assets/gltf_file.hpp"

#include <algorithm>
#include <cstring>

#include "core/c_locale.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// With that of the first chunk.
struct GlbHeader {
  std::uint32_t magic, version, length, json_length, json_type;
};

GlbHeader glb_header(std::string_view bytes) {
  GlbHeader header{};
  std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
  return header;
}

/// The JSON of a GLB container, or all of a text file.
std::string_view json_part(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return bytes;
  const GlbHeader header = glb_header(bytes);
  const std::size_t second = sizeof header + header.json_length;
  if (bytes.size() < std::max<std::size_t>(header.length, second)) {
    fail("is cut short: it has {} bytes, and its header promises more", bytes.size());
  }
  if (header.version != 2) fail("is a GLB of version {}, and only 2 is supported", header.version);
  if (second > header.length) fail("its JSON chunk runs past the end of the file");
  if (std::uint32_t size = 0; second + 8 <= header.length) {
    std::memcpy(&size, &bytes[second], sizeof size);
    if (second + 8 + size > header.length) fail("its binary chunk runs past the end of the file");
  }
  return bytes.substr(sizeof header, header.json_length);
}

void check_support(const Json& json) {
  const Json& version = find(json, "/asset/version");
  if (!version.is_string() || !version.get<std::string>().starts_with("2.")) {
    fail("is not glTF 2: its asset.version is missing or different");
  }
  constexpr std::array<std::string_view, 9> supported{"KHR_draco_mesh_compression",
                                                      "KHR_materials_emissive_strength",
                                                      "KHR_materials_unlit",
                                                      "KHR_mesh_quantization",
                                                      "KHR_texture_transform",
                                                      "MSFT_texture_dds",
                                                      "VRM",
                                                      "VRMC_materials_mtoon",
                                                      "VRMC_vrm"};
  for (const Json& required : find(json, "/extensionsRequired")) {
    const auto name = required.get<std::string>();
    if (std::ranges::count(supported, name) == 0) fail("requires {}, which is not supported", name);
  }
}

/// The library would decode a plus sign in a file's name as a gap.
Json with_escaped_uris(Json json) {
  for (const char* const list : {"buffers", "images"}) {
    if (!json.contains(list)) continue;
    for (Json& entry : json[list]) {
      std::string uri = entry.value("uri", "data:");
      if (uri.starts_with("data:")) continue;
      for (std::size_t at = 0; (at = uri.find('+', at)) != std::string::npos;) {
        uri.replace(at, 1, "%2B");
      }
      entry["uri"] = uri;
    }
  }
  return json;
}

/// The library refuses indices that have no buffer view, as Draco's and sparse ones may.
Json without_indices(Json json) {
  for (Json& mesh : json["meshes"]) {
    for (Json& primitive : mesh.at("primitives")) primitive.erase("indices");
  }
  return json;
}

/// The same GLB container, with other JSON.
std::vector<unsigned char> with_json_part(std::string_view glb, std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  GlbHeader header = glb_header(glb);
  const std::string_view rest =
      glb.substr(0, header.length).substr(sizeof header + header.json_length);
  header.json_length = json.size();
  header.length = sizeof header + json.size() + rest.size();
  const auto start = std::bit_cast<std::array<unsigned char, sizeof header>>(header);
  std::vector<unsigned char> bytes(header.length);
  std::ranges::copy(rest, std::ranges::copy(json, std::ranges::copy(start, bytes.begin()).out).out);
  return bytes;
}

bool read_for_library(std::vector<unsigned char>* out, std::string* error, const std::string& path,
                      void* loader) {
  try {
    const std::string bytes = static_cast<Loader*>(loader)->read(path);
    out->assign(bytes.begin(), bytes.end());
    return true;
  } catch (const Error& problem) {
    *error = problem.what();
    return false;
  }
}

/// Keeps an image's file undecoded. The library does not check a buffer view's bounds.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                std::string* /*warning*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                int size, void* /*unused*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// Elements of one type at a fixed stride.
class Elements {
 public:
  Elements(std::span<const unsigned char> bytes, std::size_t offset, std::size_t stride, int type,
           std::size_t width, std::size_t count, bool normalized)
      : type_(type), normalized_(normalized) {
    const int size = tinygltf::GetComponentSizeInBytes(type);
    if (size < 1 || size > 4) fail("the component type {} is not valid", type);
    size_ = size;
    stride_ = stride > 0 ? stride : size_ * width;
    if (offset > bytes.size() ||
        (count > 0 && (count - 1) * stride_ + size_ * width > bytes.size() - offset)) {
      fail("it runs past the end of its buffer view");
    }
    bytes_ = bytes.data() + offset;
  }

  [[nodiscard]] double at(std::size_t element, std::size_t component) const {
    const unsigned char* const from = bytes_ + element * stride_ + component * size_;
    switch (type_) {
      case TINYGLTF_COMPONENT_TYPE_BYTE: return load<std::int8_t>(from);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load<std::uint8_t>(from);
      case TINYGLTF_COMPONENT_TYPE_SHORT: return load<std::int16_t>(from);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load<std::uint16_t>(from);
      case TINYGLTF_COMPONENT_TYPE_FLOAT: return load<float>(from);
      default: return load<std::uint32_t>(from);
    }
  }

 private:
  template <class Stored>
  [[nodiscard]] double load(const unsigned char* from) const {
    Stored stored{};
    std::memcpy(&stored, from, sizeof stored);
    const auto value = static_cast<double>(stored);
    if (!std::isfinite(value)) fail("it holds a NaN or an infinity");
    if (!normalized_ || std::is_floating_point_v<Stored>) return value;
    return std::max(value / static_cast<double>(std::numeric_limits<Stored>::max()), -1.0);
  }

  const unsigned char* bytes_ = nullptr;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  int type_;
  bool normalized_;
};

Sampler to_sampler(const tinygltf::Sampler& from) {
  const auto wrap = [](int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
  };
  // In OpenGL's codes the lowest bit tells linear from nearest, and the next does so for mips.
  const auto filter = [](int code) { return (code & 1) != 0 ? Filter::linear : Filter::nearest; };
  MipFilter mips = (from.minFilter & 2) != 0 ? MipFilter::linear : MipFilter::nearest;
  if (from.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
      from.minFilter == TINYGLTF_TEXTURE_FILTER_LINEAR) {
    mips = MipFilter::none;
  }
  return {filter(from.magFilter), filter(from.minFilter), mips, wrap(from.wrapS), wrap(from.wrapT)};
}

}  // namespace

const Json& find(const Json& json, const std::string& path) {
  static const Json nothing = Json::object();
  const Json::json_pointer pointer(path);
  return json.contains(pointer) && !json[pointer].is_null() ? json[pointer] : nothing;
}

Vec3f triple(const Json& object, const std::string& key, const Vec3f& fallback) {
  if (!object.contains(key)) return fallback;
  return std::bit_cast<Vec3f>(object[key].get<std::array<float, 3>>());
}

Vec2f pair(const Json& object, const std::string& key, const Vec2f& fallback) {
  if (!object.contains(key)) return fallback;
  return std::bit_cast<Vec2f>(object[key].get<std::array<float, 2>>());
}

GltfFile::GltfFile(fs::path path, std::string_view bytes, Loader& loader)
    : path_(std::move(path)), loader_(loader), json_(parse_json(json_part(bytes))) {
  check_support(json_);
  tinygltf::TinyGLTF library;
  library.SetImageLoader(keep_image, nullptr);
  // Saying that every file exists keeps the library from looking in the working folder next.
  library.SetFsCallbacks({[](const std::string&, void*) { return true; },
                          [](const std::string& name, void*) { return name; }, read_for_library,
                          nullptr, &loader});
  const std::string folder = path_.parent_path().string();
  std::string error;
  std::string notes;
  const CLocale c_locale;
  const std::string text = without_indices(with_escaped_uris(json_)).dump();
  bool loaded = false;
  if (bytes.starts_with("glTF")) {
    const std::vector<unsigned char> data = with_json_part(bytes, text);
    loaded = library.LoadBinaryFromMemory(&gltf_, &error, &notes, data.data(), data.size(), folder);
  } else {
    loaded = library.LoadASCIIFromString(&gltf_, &error, &notes, text.data(), text.size(), folder);
  }
  if (!loaded) fail("not valid glTF: {}", error.substr(0, error.find('\n')));

  for (std::size_t mesh = 0; mesh < gltf_.meshes.size(); ++mesh) {
    std::vector<tinygltf::Primitive>& primitives = gltf_.meshes[mesh].primitives;
    const Json& given = json_["meshes"][mesh]["primitives"];
    // The library drops a primitive that it cannot parse.
    if (primitives.size() != given.size()) fail("mesh {} has a primitive that is not valid", mesh);
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      if (!given[i].contains("indices")) continue;
      const Json& index = given[i]["indices"];
      if (!index.is_number_unsigned() || index >= gltf_.accessors.size()) {
        fail("mesh {}: there is no accessor {}", mesh, index.dump());
      }
      primitives[i].indices = index;
    }
  }
}

bool GltfFile::is_vrm() const {
  const Json& extensions = find(json_, "/extensions");
  return extensions.contains("VRM") || extensions.contains("VRMC_vrm");
}

std::span<const unsigned char> GltfFile::view(int index) const {
  const tinygltf::BufferView& view = element(gltf_.bufferViews, index, "buffer view");
  const std::span<const unsigned char> buffer = element(gltf_.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    fail("buffer view {} runs past the end of its buffer", index);
  }
  return buffer.subspan(view.byteOffset, view.byteLength);
}

AccessorData GltfFile::accessor(int index, std::size_t least, std::size_t most) const {
  const tinygltf::Accessor& from = element(gltf_.accessors, index, "accessor");
  return within(fmt::format("accessor {}", index), [&] {
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(from.type));
    if (width < least || width > most) {
      fail("its elements have {} numbers, where {} are needed", width, most);
    }
    // Without a buffer view nothing else would bound the count.
    const std::size_t limit = from.bufferView < 0 ? limits::triangles / 4 : 3 * limits::triangles;
    if (from.count > limit) fail("it has more than the limit of {} elements", limit);

    AccessorData data{width, {}};
    const auto copy = [&](const Elements& source, std::size_t element, std::size_t to) {
      for (std::size_t i = 0; i < width; ++i) data.numbers[to * width + i] = source.at(element, i);
    };
    std::optional<Elements> dense;
    if (from.bufferView >= 0) {
      const std::span<const unsigned char> bytes = view(from.bufferView);
      dense.emplace(bytes, from.byteOffset, gltf_.bufferViews[from.bufferView].byteStride,
                    from.componentType, width, from.count, from.normalized);
    }
    data.numbers.resize(from.count * width);
    for (std::size_t i = 0; dense && i < from.count; ++i) copy(*dense, i, i);
    if (!from.sparse.isSparse) return data;

    const auto& [count, unused, at, values] = from.sparse;
    if (count < 0) fail("its sparse count is negative");
    const Elements places(view(at.bufferView), at.byteOffset, 0, at.componentType, 1, count, false);
    const Elements changes(view(values.bufferView), values.byteOffset, 0, from.componentType, width,
                           count, from.normalized);
    for (int i = 0; i < count; ++i) {
      const double place = places.at(i, 0);
      if (place < 0 || place >= static_cast<double>(from.count)) {
        fail("the sparse index {} is out of range", place);
      }
      copy(changes, i, static_cast<std::size_t>(place));
    }
    return data;
  });
}

std::string GltfFile::image_bytes(std::size_t index) const {
  const tinygltf::Image& image = gltf_.images[index];
  const std::span<const unsigned char> bytes =
      image.bufferView >= 0 ? view(image.bufferView) : image.image;
  if (bytes.empty()) fail("the image \"{}\" is missing or empty", image.uri);
  return {bytes.begin(), bytes.end()};
}

TextureSlot GltfFile::texture(const Json& reference, const TextureUse& use) const {
  if (!reference.contains("index")) return {};
  const int number = reference["index"];
  const tinygltf::Texture& texture = element(gltf_.textures, number, "texture");
  const Json& dds = find(json_, fmt::format("/textures/{}/extensions/MSFT_texture_dds", number));
  const std::size_t image =
      checked_index(gltf_.images, dds.value("source", texture.source), "PNG, JPEG or DDS image");
  Sampler sampler = texture.sampler < 0
                        ? Sampler{}
                        : to_sampler(element(gltf_.samplers, texture.sampler, "sampler"));
  if (use.table) sampler = default_sampler(use);

  const std::string& uri = gltf_.images[image].uri;
  const std::string name =
      fmt::format("{} image {}{}", path_.string(), image, uri.empty() ? "" : " (" + uri + ")");
  const Json& placement = find(reference, "/extensions/KHR_texture_transform");
  TextureSlot slot{loader_.texture(
                       name, [&] { return image_bytes(image); }, use.srgb, sampler),
                   placement.value("texCoord", reference.value("texCoord", 0))};
  if (slot.uv_set != 0 && slot.uv_set != 1) {
    fail("a texture uses UV set {}, and only 0 and 1 are supported", slot.uv_set);
  }
  if (!placement.empty()) {
    slot.transform =
        uv_transform(pair(placement, "offset", {0, 0}), placement.value("rotation", 0.0F),
                     pair(placement, "scale", {1, 1}));
  }
  return slot;
}

}  // namespace assay
