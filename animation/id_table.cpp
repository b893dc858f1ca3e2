#include "animation/id_table.hpp"

#include <algorithm>

namespace assay {

TextureSlot id_table(std::span<const Object> objects) {
  if (std::ranges::none_of(objects,
                           [](const Object& own) { return own.fittings.id.has_value(); })) {
    return {};
  }
  if (objects.size() >= limits::image_side) {
    fail(R"(/objects: at most {} can be in a scene where one has an "id")", limits::image_side - 1);
  }
  Image table(Format::rgba32f, {static_cast<int>(objects.size()) + 1, 1});
  for (int number = 1; number < table.size().width; ++number) {
    table.store(number, 0, {to_float(objects[number - 1].fittings.id.value_or(number)), 0, 0, 1});
  }
  return {std::make_shared<const Texture>(std::move(table), default_sampler(data_table))};
}

}  // namespace assay
