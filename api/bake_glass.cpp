#include "animation/posed_object.hpp"
#include "api/bake_light.hpp"
#include "api/bake_output.hpp"
#include "api/run.hpp"
#include "bake/glass.hpp"
#include "core/names.hpp"

namespace assay {

GlassBakeResult bake_glass(const GlassBake& bake, const std::filesystem::path& output,
                           const Options& options) {
  const DefaultFloatMode float_mode;
  require_picture_file(output, {&bake.model, 1});
  const Size size = chosen_size(options).value_or(Size{256, 256});
  require_model_file(bake.model);
  Loader loader(options.warn);
  const ModelFile file = read_model_file(bake.model, loader);
  std::optional<std::size_t> material;
  if (!bake.material.empty()) {
    material = within("--material", [&] {
      return index_of_name(bake.material, names_in(file.model->material_names));
    });
  }
  const GlassKeys keys{bake.index, bake.bounces,
                       bake.uv ? std::optional(bake.distance) : std::nullopt, bake.span};
  const GlassMap map = within(bake.model, [&] {
    return bake_glass_map(rest_surface(*file.model, material), size, keys,
                          Workers(options.threads));
  });
  if (map.trapped * 100 > map.covered) {
    options.warn(fmt::format(
        "{}: {} of {} rays were still going after {} bounces, and hold their last direction",
        bake.model.string(), map.trapped, map.covered, bake.bounces));
  }
  return {write_picture(output, map.image, Format::rgba8), map.covered, map.reflected, map.trapped};
}

}  // namespace assay
