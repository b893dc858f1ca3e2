#include "api/bake_light.hpp"

#include "animation/whereabouts.hpp"
#include "api/bake_output.hpp"
#include "api/run.hpp"
#include "bake/environment.hpp"
#include "bake/glass.hpp"
#include "bake/light2d_file.hpp"
#include "core/files.hpp"
#include "core/image_file.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

void require_picture_file(const fs::path& output, std::span<const fs::path> inputs) {
  if (extension_of(output) != ".png" && extension_of(output) != ".exr") {
    fail("{}: is written as a .png or an .exr", output.string());
  }
  require_no_input(output, inputs);
}

/// An EXR holds the floats themselves. A PNG holds them in `format`, after `prepare`.
std::array<int, 2> write_picture(const fs::path& output, const Image& floats, Format format,
                                 float (*prepare)(float) = nullptr) {
  const Size size = floats.size();
  Image codes(format, size);
  const bool png = extension_of(output) == ".png";
  for (int y = 0; y < size.height && png; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba<float> texel = floats.load(x, y);
      codes.store(x, y,
                  prepare == nullptr ? texel : with_alpha(each(texel.rgb(), prepare), texel.a));
    }
  }
  replace_file(output, encode_image(png ? codes : floats));
  return {size.width, size.height};
}

constexpr Sampler panorama_sampler{.mip_filter = MipFilter::none};

std::shared_ptr<const Texture> faces_in_a_row(std::span<const fs::path> files, Loader& loader) {
  Image cube;
  for (int index = 0; index < 6; ++index) {
    const Image face = loader.texture(files[index], true, panorama_sampler)->images().front();
    const int side = index == 0 ? face.size().height : cube.size().height;
    within(files[index], [&] {
      if (face.size() != Size{side, side}) fail("each face must be {0}x{0}", side);
      if (index == 0)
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
  const Scene scene = read_scene(input, options.overrides, options.warn);
  const auto [frame, last] =
      options.frames.value_or(std::array{scene.frames - 1, scene.frames - 1});
  if (frame != last || frame < 0 || (frame >= scene.frames && !scene.endless)) {
    fail("--frame: give one of the frames 0 to {} of {}", scene.frames - 1, input.string());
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

GlassBakeResult bake_glass(const GlassBake& bake, const fs::path& output, const Options& options) {
  const DefaultFloatMode float_mode;
  require_picture_file(output, {&bake.model, 1});
  const Size size = chosen_size(options, {256, 256});
  if (!is_model_file(bake.model)) {
    fail("{}: expected a .gltf, .glb, .vrm, .obj or .unity.json model", bake.model.string());
  }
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

Light2dResult bake_light2d(const fs::path& input, const fs::path& output, const Options& options) {
  const DefaultFloatMode float_mode;
  require_picture_file(output, {&input, 1});
  Light2d scene = read_light2d(input, options.overrides);
  scene.size = chosen_size(options, scene.size);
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
