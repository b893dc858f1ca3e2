#include <algorithm>

#include "animation/animator.hpp"
#include "api/bake_output.hpp"
#include "api/run.hpp"
#include "bake/face_sdf.hpp"
#include "core/files.hpp"
#include "core/image_file.hpp"
#include "core/names.hpp"
#include "pipeline/deformers.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

Thresholds from_masks(const FaceBake& bake, const Options& options) {
  const std::size_t count = bake.inputs.size();
  if (count < 2) fail("face-sdf needs one model, or at least two masks");
  if (options.size || !bake.material.empty()) fail("--size and --material apply only to a model");
  std::vector<double> degrees = bake.degrees;
  for (std::size_t i = 0; bake.degrees.empty() && i < count; ++i) {
    degrees.push_back(180 * static_cast<double>(i) / static_cast<double>(count - 1));
  }
  const auto not_rising = [](double a, double b) { return !(a < b); };
  if (degrees.size() != count || degrees.front() < 0 || degrees.back() > 180 ||
      std::ranges::adjacent_find(degrees, not_rising) != degrees.end()) {
    fail("--angles: give one for each of the {} masks, rising within 0 to 180", count);
  }

  std::vector<Image> masks;
  for (const fs::path& path : bake.inputs) {
    const std::string bytes = read_file(path);
    within(path, [&] {
      masks.push_back(decode_texture(bytes, [&](const std::string& problem) {
        options.warn(path.string() + ": " + problem);
      }));
      if (masks.back().size() != masks.front().size()) {
        fail("has another size than {}", bake.inputs.front().string());
      }
    });
  }
  if (lit_share(masks.front()) < lit_share(masks.back())) {
    fail("{}: is less lit than {}. Give the masks from the light in front to the light behind",
         bake.inputs.front().string(), bake.inputs.back().string());
  }
  return thresholds_from_masks(masks, degrees);
}

/// The chosen parts at rest, as one mesh.
Mesh head_at_rest(const fs::path& path, const std::string& material, const Warn& warn) {
  // The file's own materials are not needed, nor their textures.
  const std::array<std::string, 2> plain{R"(/objects/0/material={"type":"face"})",
                                         "/objects/0/clip=false"};
  const Frame frame = Animator(read_scene(path, plain, warn)).frame(0);
  std::vector<std::string_view> names;
  Mesh head;
  for (const Draw& draw : frame.draws) {
    names.push_back(draw.material_name);
    if (!material.empty() && names.back() != material) continue;
    if (draw.mesh->uvs.empty()) fail("{}: the part \"{}\" has no UVs", path.string(), names.back());
    append_surface(deform_alone(draw), head);
    head.uvs.insert(head.uvs.end(), draw.mesh->uvs.begin(), draw.mesh->uvs.end());
  }
  if (!material.empty()) within("--material", [&] { return index_of_name(material, names); });
  return head;
}

Thresholds from_model(const FaceBake& bake, const Options& options) {
  if (bake.inputs.size() > 1 || !bake.degrees.empty()) {
    fail("a model is baked alone, without masks or --angles");
  }
  const Size size = chosen_size(options).value_or(Size{512, 512});
  const Mesh head = head_at_rest(bake.inputs.front(), bake.material, options.warn);
  return within(bake.inputs.front(),
                [&] { return thresholds_from_mesh(head, size, Workers(options.threads)); });
}

}  // namespace

void bake_face_sdf(const FaceBake& bake, const fs::path& output, const Options& options) {
  const DefaultFloatMode float_mode;
  if (extension_of(output) != ".png") fail("{}: the map is written as a .png", output.string());
  require_no_input(output, bake.inputs);
  const bool model = !bake.inputs.empty() && is_model_file(bake.inputs.front());
  const std::string bytes =
      encode_image(encode_face_sdf(model ? from_model(bake, options) : from_masks(bake, options)));
  replace_file(output, bytes);
}

}  // namespace assay
