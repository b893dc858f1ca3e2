#include "pipeline/targets.hpp"

#include <algorithm>

#include "core/names.hpp"

namespace assay {

void Targets::allocate(Size size) {
  for (const TargetInfo& target : all_targets) {
    Image& image = this->*target.image;
    const Size wanted = target.fixed_size == Size{} ? size : target.fixed_size;
    if (image.size() != wanted) image = Image(target.format, wanted);
  }
}

const TargetInfo& find_target(std::string_view name) {
  std::array<std::string_view, all_targets.size()> names;
  std::ranges::transform(all_targets, names.begin(), &TargetInfo::name);
  return all_targets[index_of_name(name, names)];
}

}  // namespace assay
