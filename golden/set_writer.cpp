#include "golden/set_writer.hpp"

#include "core/hash.hpp"
#include "core/image_file.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_of_set(const fs::path& folder) {
  if (!fs::exists(folder / manifest_name)) return {};
  std::vector<fs::path> files{manifest_name};
  for (const auto& [number, targets] : read_manifest(folder).frames) {
    for (const auto& [name, target] : targets) {
      files.push_back(target_file(number, name, target.format));
    }
  }
  return files;
}

}  // namespace

SetWriter::SetWriter(const fs::path& folder) : staged_(folder, "golden set", files_of_set) {}

void SetWriter::add_frame(int number, std::span<const NamedImage> images, const Workers& workers) {
  std::vector<StoredTarget> stored(images.size());
  workers.for_each("write", images.size(), [&](std::size_t i) {
    const Image& image = *images[i].image;
    staged_.write(target_file(number, images[i].name, image.format()),
                  encode_image(image, workers));
    stored[i] = {image.format(), image.size(), hash_texels(image)};
  });
  for (std::size_t i = 0; i < images.size(); ++i) {
    frames_[number].emplace(images[i].name, stored[i]);
  }
}

void SetWriter::commit(Manifest manifest) {
  manifest.frames = frames_;
  staged_.write(manifest_name, format_manifest(manifest));
  staged_.commit();
}

}  // namespace assay
