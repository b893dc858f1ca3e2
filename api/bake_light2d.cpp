#include "api/bake_light.hpp"
#include "api/bake_output.hpp"
#include "api/run.hpp"
#include "bake/light2d_file.hpp"
#include "core/names.hpp"

namespace assay {

Light2dResult bake_light2d(const std::filesystem::path& input, const std::filesystem::path& output,
                           const Options& options) {
  const DefaultFloatMode float_mode;
  require_picture_file(output, {&input, 1});
  Light2d scene = read_light2d(input, options.overrides);
  scene.size = chosen_size(options).value_or(scene.size);
  const Isa isa = within("--isa", [&] { return choose_isa(options.isa); });
  const Workers workers(options.threads);
  const double start = clock_ms();
  const Image light = with_isa(isa, [&](auto tag) { return trace_light2d<tag()>(scene, workers); });
  const double ms = clock_ms() - start;
  // Cut short, and with no gamma.
  const auto cut = [](float value) { return floor(min(255 * value, 255.0F)) / 255; };
  return {write_picture(output, light, Format::rgba8, cut), scene.samples,
          std::string(name_of(isa)), ms};
}

}  // namespace assay
