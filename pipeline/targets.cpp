#include "pipeline/targets.hpp"

#include <algorithm>

#include "core/names.hpp"

namespace assay {

void Targets::allocate(Size size) {
  for (const TargetInfo& target : all_targets) {
    Image& image = this->*target.image;
    if (image.size() != size) image = Image(target.format, size);
  }
}

const TargetInfo& find_target(std::string_view name) {
  std::array<std::string_view, all_targets.size()> names;
  std::ranges::transform(all_targets, names.begin(), &TargetInfo::name);
  return all_targets[index_of_name(name, names)];
}

}  // namespace assay
