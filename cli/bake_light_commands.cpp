#include <nlohmann/json.hpp>

#include "api/bake_light.hpp"
#include "cli/bake_request.hpp"
#include "cli/print.hpp"

namespace assay {
namespace {

template <class Bake>
void add_picture_output(CLI::App& command, BakeRequest<Bake>& request, Options& options) {
  add_path(command, "-o,--output", request.output, "FILE", "The .exr or .png to write")->required();
  add_threads(command, options);
  add_json(command, request.as_json);
}

template <class Bake>
void print_picture(const BakeRequest<Bake>& request, std::array<int, 2> size,
                   const std::string& more = "", nlohmann::ordered_json facts = {}) {
  facts["size"] = size;
  if (request.as_json) return print_json(facts);
  fmt::print("{}: {}x{}{}\n", request.output.string(), size[0], size[1], more);
}

void add_glass(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<GlassBake>>();
  GlassBake& bake = own->bake;
  CLI::App& command =
      *tools.add_subcommand("glass", "Trace a view through a glass mesh into a map");
  command.footer("Example: assay bake glass bell.glb --material glass -o bell.png");
  add_path(command, "model", bake.model, "FILE", "A closed mesh, seen from +Z")->required();
  add_picture_output(command, *own, options);
  add_size(command, options);
  command.add_option("--material", bake.material, "Only the model's parts with this material");
  command.add_option("--index", bake.index, "Of refraction")
      ->check(number_between(1.0, 5.0))
      ->capture_default_str();
  command.add_option("--bounces", bake.bounces, "The most surfaces that a ray may meet")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  CLI::Option* const uv =
      command.add_flag("--uv", bake.uv, "UVs on a flat background, not directions");
  command.add_option("--distance", bake.distance, "To the background, in the map's sides")
      ->check(number_between(0.0, 1000.0))
      ->capture_default_str()
      ->needs(uv);
  command.add_option("--span", bake.span, "The background's side, in the map's sides")
      ->check(number_between(0.001, 1000.0))
      ->capture_default_str()
      ->needs(uv);
  command.callback([own, &options] {
    const auto [size, covered, reflected, trapped] = bake_glass(own->bake, own->output, options);
    print_picture(*own, size,
                  fmt::format(", {} through glass, {} wholly reflected, {} out of bounces",
                              counted(covered, "ray"), reflected, trapped),
                  {{"covered", covered}, {"reflected", reflected}, {"trapped", trapped}});
  });
}

void add_environment(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<EnvironmentBake>>();
  EnvironmentBake& bake = own->bake;
  CLI::App& command = *tools.add_subcommand(
      "environment", "Convert between cube and equirectangular maps, or capture one from a scene");
  command.footer("Example: assay bake environment street.json --at 0,1.5,0 -o street.exr");
  add_paths(command, "inputs", bake.inputs, "An environment, a cube's six faces, or a scene")
      ->required();
  add_picture_output(command, *own, options);
  command.add_option("--layout", bake.layout,
                     "equirectangular or cube. By default, what the input is not");
  command
      .add_option("--side", bake.side,
                  "Of a cube's face. An equirectangular map is 4 by 2 of these")
      ->check(CLI::Range(1, 2730));
  const auto keep_point = [&bake](const std::array<float, 3>& point) {
    if (!(std::abs(point[0]) + std::abs(point[1]) + std::abs(point[2]) < 1e9F)) {
      throw CLI::ValidationError("--at", "is too far away");
    }
    bake.at = point;
  };
  command
      .add_option_function<std::array<float, 3>>("--at", keep_point,
                                                 "The point to capture a scene from")
      ->delimiter(',')
      ->type_name("X,Y,Z");
  add_list(command, "--hide", bake.hidden, "OBJECT", "Leave this object out of the capture");
  add_frames(command, options, "By default the scene's last");
  add_overrides(command, options);
  command.callback(
      [own, &options] { print_picture(*own, bake_environment(own->bake, own->output, options)); });
}

void add_light2d(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<std::filesystem::path>>();
  CLI::App& command = *tools.add_subcommand("light2d", "Light a plane of glowing shapes");
  command.footer("Example: assay bake light2d disc.json --set /samples=256 -o disc.exr");
  add_path(command, "input", own->bake, "FILE", "A 2D scene")->required();
  add_picture_output(command, *own, options);
  add_size(command, options);
  add_overrides(command, options);
  add_isa(command, options);
  command.callback([own, &options] {
    const auto [size, samples, isa, ms] = bake_light2d(own->bake, own->output, options);
    print_picture(*own, size,
                  fmt::format(", {} a pixel, in {:.0f} ms", counted(samples, "ray"), ms),
                  {{"samples", samples}, {"isa", isa}, {"ms", ms}});
  });
}

}  // namespace

void add_light_bakes(CLI::App& tools, Options& options) {
  add_glass(tools, options);
  add_environment(tools, options);
  add_light2d(tools, options);
}

}  // namespace assay
