#include "gpu/shaders.hpp"

#include <cstring>
#include <embedded_shaders.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/names.hpp"

namespace assay::gpu {
namespace {

std::vector<std::uint32_t> spirv_words(std::string_view bytes) {
  constexpr std::size_t header_bytes = 20;
  if (!bytes.starts_with("\x03\x02\x23\x07") || bytes.size() <= header_bytes ||
      bytes.size() % sizeof(std::uint32_t) != 0) {
    fail("is not SPIR-V");
  }
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

}  // namespace

Shaders load_shaders(const std::filesystem::path& folder) {
  Shaders shaders;
  std::vector<std::string_view> names;
  for (const EmbeddedShader& shader : embedded_shaders) {
    shaders.emplace(shader.name, spirv_words(shader.bytes));
    names.push_back(shader.name);
  }
  if (folder.empty()) return shaders;

  std::error_code error;
  bool replaced = false;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() != ".spv") continue;
    const std::string name = file.stem().string();
    if (!shaders.contains(name)) {
      fail("{}: no shader has this name; {}", file.string(), suggest(name, names));
    }
    const std::string bytes = read_file(file);
    shaders[name] = within(file, [&] { return spirv_words(bytes); });
    replaced = true;
  }
  if (error) fail("{}: cannot read: {}", folder.string(), error.message());
  if (!replaced) fail("{}: holds no .spv files", folder.string());
  return shaders;
}

}  // namespace assay::gpu
