#pragma once

#include <tiny_obj_loader.h>

#include "assets/model.hpp"
#include "assets/wavefront_text.hpp"

namespace assay {

/// The materials that an OBJ file uses, in the order of `names`.
class ObjMaterials {
 public:
  ObjMaterials(std::filesystem::path obj, const WavefrontText& text, Loader& loader);

  /// The first is for faces that name none.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// One that no library defines is light grey, with a warning.
  Material read(std::size_t index);

 private:
  struct Definition {
    tinyobj::material_t material;
    std::filesystem::path library;
  };

  void read_libraries();
  void read_library(const std::filesystem::path& path);

  std::filesystem::path obj_;
  Loader& loader_;
  std::vector<std::string> names_;
  /// Those that have not been read yet.
  std::vector<std::vector<std::string>> libraries_;
  std::map<std::string, Definition> definitions_;
};

}  // namespace assay
