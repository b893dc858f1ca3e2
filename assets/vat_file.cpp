#include "assets/vat_file.hpp"

#include "assets/key_reader.hpp"
#include "assets/scene_json.hpp"

namespace assay {
namespace {

Int whole_number(float value, std::size_t vertex) {
  if (!(value >= 0 && value < most_vat_elements) || value != floor(value)) {
    fail("vertex {} has {} where the vat needs a whole number. Use the mesh that was baked with it",
         vertex, value);
  }
  return to_int(value);
}

Vec4<Int> bones_of(const Mesh& mesh, VatChannel channel, std::size_t i) {
  if (channel == VatChannel::color) {
    const auto code = [](float value) { return to_int(round_even(saturate(value) * 255)); };
    const Vec4f& color = mesh.colors[i];
    return {code(color.x), code(color.y), code(color.z), code(color.w)};
  }
  const Int first = whole_number(mesh.more_uvs[i].z, i);
  const Int second = whole_number(mesh.more_uvs[i].w, i);
  return {first % most_uv_bones, first / most_uv_bones, second % most_uv_bones,
          second / most_uv_bones};
}

}  // namespace

VatRows VatFile::rows_at(double frame) const {
  const int before = static_cast<int>(frame) / every * every;
  const int after = std::min(before + every, frames - 1);
  const int row = first_row() + before / every;
  if (after == before) return {row, row, 0};
  const auto share = static_cast<float>((frame - before) / (after - before));
  if (share < 1 && encoding.kind != VatKind::topology) return {row, row + 1, share};
  const int nearest = share < 0.5F ? row : row + 1;
  return {nearest, nearest, 0};
}

VatFile read_vat(const std::filesystem::path& path, Loader& loader) {
  const std::string text = loader.read(path);
  return within(path, [&] {
    const Json json = parse_json(text);
    const ReadContext context{loader, path.parent_path(), ""};
    KeyReader key({json, context});
    key.require({"version", "kind", "vertices", "frames", "frame_rate"});
    key.find("version")->require_version(1);
    VatFile file;
    key("kind", file.encoding.kind);
    key("channel", file.encoding.channel);
    key("pivot_low", file.encoding.pivot_low, any_float);
    key("pivot_high", file.encoding.pivot_high, any_float);
    key("vertices", file.vertices);
    key("frames", file.frames, Limits{1, most_vat_elements - 1});
    key("frame_rate", file.frame_rate, frame_rate_range);
    key("every", file.every, Limits{1, 1000});
    file.clip.declare(key);
    // These are for people.
    key.find("mesh");
    key.find("loss");
    key.finish();
    return file;
  });
}

Mesh decode_vat_channels(Mesh mesh, const VatEncoding& encoding) {
  const bool bones = encoding.kind == VatKind::bones;
  const bool in_uvs = bones || (encoding.has_pivots() && !encoding.takes_colors());
  if (mesh.uvs.empty() || (in_uvs && mesh.more_uvs.empty()) ||
      (encoding.takes_colors() && mesh.colors.empty())) {
    fail(
        "the mesh lacks the UV sets or colours that name the vat's elements. Use the mesh that "
        "was baked with it");
  }
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    Vec4f& uvs = mesh.uvs[i];
    if (bones) {
      mesh.vat.elements.push_back(bones_of(mesh, encoding.channel, i));
      mesh.vat.weights.push_back({uvs.z, uvs.w, mesh.more_uvs[i].x, mesh.more_uvs[i].y});
    } else {
      mesh.vat.elements.push_back({whole_number(uvs.z, i), 0, 0, 0});
    }
    if (encoding.has_pivots()) {
      mesh.vat.pivots.push_back(
          with_w(in_uvs ? mesh.more_uvs[i].xyz() : encoding.pivot_of(mesh.colors[i]), 0));
    }
    uvs = {uvs.x, uvs.y, uvs.x, uvs.y};
  }
  if (encoding.takes_colors()) mesh.colors.clear();
  mesh.more_uvs.clear();
  return mesh;
}

}  // namespace assay
