// Every file of a scene is read through here, so that a golden set can record what it came from.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/error.hpp"
#include "core/texture.hpp"

namespace assay {

/// Each file's hash.
using FileHashes = std::map<std::filesystem::path, std::string>;

class Loader {
 public:
  explicit Loader(Warn warn) : warn_(std::move(warn)) {}

  /// `read` gives these bytes for that path, whatever the disk has.
  void give(const std::filesystem::path& path, std::string bytes) {
    given_[path] = std::move(bytes);
  }
  std::string read(const std::filesystem::path& path);
  /// For a file that is streamed by other means.
  void note(const std::filesystem::path& path);
  [[nodiscard]] const FileHashes& files() const { return files_; }

  /// Each warning is given once.
  void warn(const std::filesystem::path& file, std::string_view problem);

  /// `name` tells the image from all others, and `bytes` is called if it has not been seen yet.
  /// 8-bit and 16-bit samples are decoded from sRGB if `srgb` is set. Floats are always linear.
  /// A file with several levels keeps them as its mips. `part` is for EXR files.
  std::shared_ptr<const Texture> texture(const std::filesystem::path& name,
                                         const std::function<std::string()>& bytes, bool srgb,
                                         const Sampler& sampler,
                                         std::optional<int> part = std::nullopt);
  std::shared_ptr<const Texture> texture(const std::filesystem::path& path, bool srgb,
                                         const Sampler& sampler,
                                         std::optional<int> part = std::nullopt);

 private:
  struct Entry {
    bool srgb;
    std::shared_ptr<const Texture> texture;
  };

  Warn warn_;
  std::set<std::string> warned_;
  std::map<std::filesystem::path, std::string> given_;
  FileHashes files_;
  std::multimap<std::filesystem::path, Entry> textures_;
};

}  // namespace assay
