#include "api/bake_light.hpp"
#include "api/bake_output.hpp"
#include "api/run.hpp"
#include "assets/scene.hpp"
#include "bake/environment.hpp"
#include "core/files.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr Sampler panorama_sampler{.mip_filter = MipFilter::none};

std::shared_ptr<const Texture> faces_in_a_row(std::span<const fs::path> files, Loader& loader) {
  Image cube;
  for (int index = 0; index < 6; ++index) {
    const Image face = loader.texture(files[index], true, panorama_sampler)->images().front();
    const int side = index == 0 ? face.size().height : cube.size().height;
    within(files[index], [&] {
      if (face.size() != Size{side, side}) fail("each face must be {0}x{0}", side);
      if (index > 0) return;
      cube = Image(Format::rgba32f, environment_size(EnvironmentLayout::cube, side));
    });
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) cube.store(index * side + x, y, face.load(x, y));
    }
  }
  return std::make_shared<const Texture>(std::move(cube), panorama_sampler);
}

std::shared_ptr<const Texture> captured_cube(const EnvironmentBake& bake, const Options& options,
                                             const Workers& workers) {
  const fs::path& input = bake.inputs.front();
  if (bake.inputs.size() > 1) fail("one scene is captured at a time");
  if (extension_of(input) != ".json" && !is_model_file(input)) {
    fail("{}: --at needs a .json scene or a model", input.string());
  }
  const Scene scene = read_scene(input, options.overrides, options.warn);
  const auto [frame, last] =
      options.frames.value_or(std::array{scene.frames - 1, scene.frames - 1});
  if (frame != last || frame < 0 || frame >= scene.frame_count()) {
    fail("--frame: give one of the frames 0 to {} of {}", scene.frame_count() - 1, input.string());
  }
  const EnvironmentCapture capture{std::bit_cast<Vec3f>(bake.at.value()), frame,
                                   bake.side.value_or(256), bake.hidden};
  return std::make_shared<const Texture>(
      within(input, [&] { return capture_environment(scene, capture, workers, choose_isa("")); }),
      panorama_sampler);
}

std::shared_ptr<const Texture> read_environment(const EnvironmentBake& bake,
                                                const Options& options) {
  const fs::path& first = bake.inputs.front();
  if (extension_of(first) == ".json" || is_model_file(first)) {
    fail("{}: needs --at, the point to capture it from", first.string());
  }
  if (options.frames || !options.overrides.empty() || !bake.hidden.empty()) {
    fail("--frame, --set and --hide apply only to a scene");
  }
  Loader loader(options.warn);
  if (bake.inputs.size() == 6) return faces_in_a_row(bake.inputs, loader);
  if (bake.inputs.size() > 1) fail("give one picture, or the six faces +X, -X, +Y, -Y, +Z and -Z");
  return loader.texture(first, true, panorama_sampler);
}

}  // namespace

std::array<int, 2> bake_environment(const EnvironmentBake& bake, const fs::path& output,
                                    const Options& options) {
  using enum EnvironmentLayout;
  const DefaultFloatMode float_mode;
  require_picture_file(output, bake.inputs);
  std::optional<EnvironmentLayout> wanted;
  if (!bake.layout.empty()) {
    wanted = within("--layout", [&] { return from_name<EnvironmentLayout>(bake.layout); });
  }
  const Workers workers(options.threads);
  const std::shared_ptr<const Texture> source =
      bake.at ? captured_cube(bake, options, workers) : read_environment(bake, options);
  const std::optional<EnvironmentLayout> own = environment_layout(*source);
  if (!own) fail("{}: {}", bake.inputs.front().string(), environment_shapes);

  const EnvironmentLayout layout = wanted.value_or(own == cube ? equirectangular : cube);
  const int height = to_int(source->levels().front().height);
  const int side = bake.side.value_or(own == cube ? height : (height + 1) / 2);
  const Size size = within("--side", [&] { return environment_size(layout, side); });
  return write_picture(output, convert_environment(*source, layout, size, workers),
                       Format::rgba8_srgb);
}

}  // namespace assay
