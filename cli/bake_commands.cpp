#include "cli/bake_commands.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/bake.hpp"
#include "cli/bake_request.hpp"
#include "cli/print.hpp"

namespace assay {
namespace {

void add_face_sdf(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<FaceBake>>();
  CLI::App& command = *tools.add_subcommand(
      "face-sdf", "Make a face's threshold map, from light masks or from a head");
  command.footer("Example: assay bake face-sdf front.png side.png behind.png -o face_sdf.png");
  add_paths(command, "inputs", own->bake.inputs,
            "A model, or masks from the light in front to the light behind")
      ->required();
  add_path(command, "-o,--output", own->output, "FILE", "The PNG to write")->required();
  command
      .add_option("--angles", own->bake.degrees,
                  "Each mask's light in degrees. By default 0 to 180, evenly")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--material", own->bake.material, "Only the model's parts with this material");
  add_size(command, options);
  add_threads(command, options);
  command.callback([own, &options] { bake_face_sdf(own->bake, own->output, options); });
}

void print_baked(const VatBakeResult& result, const BakeRequest<VatBake>& request) {
  if (request.as_json) {
    return print_json({{"frames", result.frames},
                       {"rows", result.rows},
                       {"elements", result.elements},
                       {"size", result.size},
                       {"textures", result.textures},
                       {"loss",
                        {{"greatest", result.greatest_error},
                         {"rms", result.rms_error},
                         {"normal_degrees", result.normal_degrees}}}});
  }
  fmt::print("{}: {} of {} in {}, as {} of {}x{}\n", request.output.string(),
             counted(result.frames, "frame"), counted(result.elements, "element"),
             counted(result.rows, "row"), counted(result.textures.size(), "texture"),
             result.size[0], result.size[1]);
  fmt::print(
      "Played back, positions are off by {:.3g} at most (RMS {:.3g}), and normals by {:.3g} "
      "degrees\n",
      result.greatest_error, result.rms_error, result.normal_degrees);
}

void add_vat(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<VatBake>>();
  VatBake& bake = own->bake;
  CLI::App& command = *tools.add_subcommand("vat", "Bake motion into vertex animation textures");
  command.footer("Example: assay bake vat walker.glb --kind bones -o walk");
  add_paths(command, "inputs", bake.inputs, "A scene, a model, or a model for each frame")
      ->required();
  add_path(command, "-o,--output", own->output, "FOLDER", "For vat.json, the mesh and the textures")
      ->required();
  command.add_option("--kind", bake.kind, "soft, particles, rigid, topology or bones")
      ->capture_default_str();
  command.add_option("--bits", bake.bits, "8, 16 or float")->capture_default_str();
  command.add_option("--every", bake.every, "Keep a row for every Nth frame")
      ->check(CLI::Range(1, 1000));
  command.add_option("--side", bake.side, "A texture's greatest width and height")
      ->check(CLI::Range(1, 16384))
      ->capture_default_str();
  command.add_option(
      "--channel", bake.channel,
      "color or uv, for pivots and bone numbers. By default, colours if they are free");
  command.add_option("--object", bake.object, "Which of the scene's objects");
  command.add_option("--fps", bake.frame_rate, "Of a model or a sequence. By default 30")
      ->check(number_between(0.1, 10000.0));
  command.add_option("--axes", bake.axes, "Of a sequence: gltf, unity or blender")
      ->capture_default_str();
  add_frames(command, options, "By default all of the scene, or of the model's clip");
  add_overrides(command, options);
  add_json(command, own->as_json);
  command.callback(
      [own, &options] { print_baked(bake_vat(own->bake, own->output, options), *own); });
}

void print_baked(const ClipBakeResult& result, const BakeRequest<ClipBake>& request) {
  if (request.as_json) {
    return print_json(
        {{"frames", result.frames},
         {"vertices", result.vertices},
         {"denoised_points", result.denoised_points},
         {"transplanted_points", result.transplanted_points},
         {"shapes", result.shapes},
         {"fit_rms", result.fit_rms ? nlohmann::ordered_json(*result.fit_rms) : nullptr}});
  }
  fmt::print("{}: {} of {} vertices, with {} denoised and {} transplanted\n",
             request.output.string(), counted(result.frames, "frame"), result.vertices,
             counted(result.denoised_points, "point"), result.transplanted_points);
  if (result.fit_rms) {
    fmt::print("Fitted {}, to within {:.3g} RMS\n", counted(result.shapes.size(), "shape"),
               *result.fit_rms);
  }
}

void add_clip(CLI::App& tools, Options& options) {
  const auto own = std::make_shared<BakeRequest<ClipBake>>();
  ClipBake& bake = own->bake;
  CLI::App& command = *tools.add_subcommand("clip", "Import a sequence of OBJ files as a 4D clip");
  command.footer(
      "Example: assay bake clip head.glb take/*.obj --denoise skin.png --fit -o take.clip");
  add_path(command, "model", bake.model, "FILE", "The model that will play it")->required();
  add_paths(command, "frames", bake.frames, "An OBJ for each frame, in order")->required();
  add_path(command, "-o,--output", own->output, "FILE", "The .clip to write")->required();
  add_path(
      command, "--neutral", bake.neutral, "OBJ",
      "The capture in the model's rest pose. By default an OBJ model, or else the first frame");
  add_path(command, "--denoise", bake.denoise, "MASK",
           "Smooth the motion where this image is white");
  command.add_option("--strength", bake.strength, "Of the smoothing")
      ->check(number_between(1e-3, 1e6))
      ->capture_default_str();
  add_path(command, "--transplant", bake.transplant, "MASK",
           "Put the model's own shape where this image is white");
  command.add_flag("--fit", bake.fit, "Fit the model's blend shapes to each frame");
  add_paths(command, "--albedo", bake.albedo, "An image for each frame");
  command.add_option("--axes", bake.axes, "Of the frames, if not the model's: unity or blender")
      ->capture_default_str();
  command.add_option("--fps", bake.frame_rate, "Frames a second")
      ->check(number_between(0.1, 10000.0))
      ->capture_default_str();
  add_json(command, own->as_json);
  command.callback(
      [own, &options] { print_baked(bake_clip(own->bake, own->output, options), *own); });
}

}  // namespace

void add_bake_commands(CLI::App& app, Options& options) {
  CLI::App& tools = *app.add_subcommand("bake", "Offline tools")->require_subcommand(1);
  add_face_sdf(tools, options);
  add_vat(tools, options);
  add_clip(tools, options);
  add_light_bakes(tools, options);
}

}  // namespace assay
