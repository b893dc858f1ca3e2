#include "pipeline/stage_order.hpp"

#include "materials/material.hpp"

namespace assay {

std::vector<StageVersion> stage_versions() {
  std::vector<StageVersion> versions;
  versions.reserve(own_stages.size());
  for (const OwnStage& own : own_stages) versions.push_back({std::string(own.name), own.version});
  for (const ExtensionStage& other : extension_stages) {
    versions.push_back({"stage:" + std::string(other.name), other.version, true});
  }
  [&]<class... Kinds>(std::tuple<Kinds...>*) {
    (versions.push_back({"material:" + std::string(Kinds::type), Kinds::version,
                         material_index(Kinds::type) < std::variant_size_v<OwnMaterials>}),
     ...);
  }(static_cast<extension::Materials*>(nullptr));
  return versions;
}

}  // namespace assay
