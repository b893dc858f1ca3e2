#include "pipeline/targets.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/names.hpp"

namespace assay {

void Targets::allocate(Size size, const ScreenStages& stages) {
  for (const TargetInfo& target : all_targets) {
    Image& image = this->*target.image;
    const Size wanted = target.fixed_size == Size{} ? size : target.fixed_size;
    if (!runs(stages, target.stage)) {
      image = {};
    } else if (image.size() != wanted) {
      image = Image(target.format, wanted);
    }
  }
}

const Image& Targets::named(std::string_view name) const {
  const TargetInfo& target = find_target(name);
  const Image& image = this->*target.image;
  if (image.size() == Size{}) {
    fail("this frame has no {}, as it does not run \"{}\"", name, name_of(target.stage));
  }
  return image;
}

std::vector<TargetInfo> targets_of(const ScreenStages& stages) {
  std::vector<TargetInfo> targets;
  std::ranges::copy_if(all_targets, std::back_inserter(targets),
                       [&](const TargetInfo& target) { return runs(stages, target.stage); });
  return targets;
}

const TargetInfo& color_before(const ScreenStages& stages, Stage stage) {
  const TargetInfo* last = &find_target("lighting.color");
  for (const TargetInfo& target : all_targets) {
    if (target.name.ends_with(".color") && target.stage < stage && runs(stages, target.stage)) {
      last = &target;
    }
  }
  return *last;
}

const TargetInfo& find_target(std::string_view name) {
  return all_targets[index_of_name(name, all_target_names)];
}

}  // namespace assay
