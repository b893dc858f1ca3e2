#include "pipeline/stage_order.hpp"

#include "materials/material.hpp"

namespace assay {

bool runs(const ScreenStages& stages, Stage stage) {
  const auto running =
      std::apply([](const auto&... own) { return std::array{own.runs()...}; }, stages.all);
  for (std::size_t i = 0; i < running.size(); ++i) {
    if (screen_stages[i].added() && place_of_screen_stage(i) == stage) return running[i];
  }
  return true;
}

std::vector<StageVersion> stage_versions() {
  std::vector<StageVersion> versions;
  versions.reserve(own_stages.size());
  for (const OwnStage& own : own_stages) versions.push_back({std::string(own.name), own.version});
  for (std::size_t i = 0; i < screen_stages.size(); ++i) {
    const std::string name(screen_stages[i].name);
    const int version = screen_stages[i].version;
    versions.push_back(i < std::tuple_size_v<OwnScreenStages>
                           ? StageVersion{name, version, false, place_of_screen_stage(i)}
                           : StageVersion{"stage:" + name, version, true});
  }
  [&]<class... Kinds>(std::tuple<Kinds...>*) {
    (versions.push_back({"material:" + std::string(Kinds::type), Kinds::version,
                         material_index(Kinds::type) < std::variant_size_v<OwnMaterials>}),
     ...);
  }(static_cast<extension::Materials*>(nullptr));
  return versions;
}

}  // namespace assay
