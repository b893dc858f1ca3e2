// The files that one scene is made of.
#pragma once

#include <deque>

#include "assets/key_reader.hpp"

namespace assay {

struct SceneDocument {
  Json json;
  /// Empty for the scene's own, which the caller names in errors.
  std::filesystem::path file;
  /// Nothing can be animated in it.
  ReadContext context;

  [[nodiscard]] std::optional<KeyValue> find(const char* key) const;
  /// Puts the file's name in front of any error.
  void within_file(const std::function<void()>& work) const;
};

/// In the order in which they are read: each after those that it includes, and only once.
using SceneDocuments = std::deque<SceneDocument>;

/// `file` holds `json`, if any does. Throws at a cycle, and past the limit of depth.
SceneDocuments gather_documents(const Json& json, const std::filesystem::path& file,
                                Loader& loader);

}  // namespace assay
