#include "bake/vat_elements.hpp"

#include <algorithm>
#include <numeric>

#include "bake/rigid_fit.hpp"
#include "core/names.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

Rgba<float> texel_of(const Vec3d& v, double w = 1) {
  return with_alpha(as<float>(v), static_cast<float>(w));
}

/// Calls `write(mesh, index in it, index among all)` for each vertex, with room in its channels.
void write_channels(VatElements& elements, bool more_uvs, const auto& write) {
  std::size_t number = 0;
  for (Mesh& mesh : elements.parts) {
    const std::size_t count = mesh.positions.size();
    mesh.uvs.resize(count);
    if (more_uvs) mesh.more_uvs.resize(count);
    if (elements.encoding.takes_colors()) mesh.colors.resize(count);
    for (std::size_t i = 0; i < count; ++i) write(mesh, i, number++);
  }
}

void name_element(Vec4f& uvs, std::size_t element) {
  uvs = {uvs.x, uvs.y, static_cast<float>(element), 0};
}

void take_vertices(const VatSource& source, VatElements& elements) {
  const bool soup = elements.encoding.kind == VatKind::topology;
  const auto whole = [&source, soup](int frame) {
    return (soup ? triangle_soup : joined)(source.parts(frame));
  };
  if (soup) elements.parts = {whole(0)};
  for (int frame = 1; soup && frame < source.frames; ++frame) {
    Mesh mesh = whole(frame);
    if (mesh.positions.size() > elements.parts.front().positions.size()) {
      elements.parts = {std::move(mesh)};
    }
  }
  write_channels(elements, false, [&](Mesh& mesh, std::size_t i, std::size_t number) {
    name_element(mesh.uvs[i], number);
    elements.count = number + 1;
  });
  elements.row = [whole, count = elements.count](int frame) {
    const Mesh mesh = whole(frame);
    std::vector<ElementValue> values(count);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      values[i] = {with_alpha(mesh.positions[i].xyz(), 1), with_alpha(mesh.normals[i].xyz(), 1)};
    }
    return values;
  };
}

/// Triangles connect vertices, and so does being in one place at every frame.
std::vector<std::uint32_t> find_pieces(const VatSource& source, const Mesh& rest) {
  std::vector<std::uint32_t> together = weld(rest.positions);
  for (int frame = 1; frame < source.frames; ++frame) {
    const std::vector<std::uint32_t> now = weld(joined(source.parts(frame)).positions);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> first;
    for (std::uint32_t i = 0; i < together.size(); ++i) {
      together[i] = first.try_emplace({together[i], now[i]}, i).first->second;
    }
  }
  return find_islands(rest, std::move(together));
}

void take_pieces(const VatSource& source, VatElements& elements) {
  const Mesh rest = joined(elements.parts);
  const std::vector<std::uint32_t> piece_of = find_pieces(source, rest);
  elements.count = std::ranges::max(piece_of) + 1;
  const auto by_piece = [piece_of, count = elements.count](const Mesh& mesh) {
    std::vector<std::vector<Vec3d>> points(count);
    for (std::size_t i = 0; i < piece_of.size(); ++i) {
      points[piece_of[i]].push_back(as<double>(mesh.positions[i].xyz()));
    }
    return points;
  };
  const std::vector<std::vector<Vec3d>> at_rest = by_piece(rest);
  std::vector<Vec3d> pivots(elements.count);
  std::ranges::transform(at_rest, pivots.begin(), centroid);

  VatEncoding& encoding = elements.encoding;
  std::vector<Vec4f> colors;
  if (encoding.takes_colors()) {
    Box box;
    for (const Vec3d& pivot : pivots) box.add(pivot);
    encoding.pivot_low = as<float>(box.low);
    encoding.pivot_high = as<float>(box.high);
    // Each pivot moves to where an 8-bit colour can put it, so that costs nothing.
    const Vec3d per_code = each(box.size(), [](double size) { return size > 0 ? 255 / size : 0; });
    for (Vec3d& pivot : pivots) {
      colors.push_back(with_w(each(as<float>((pivot - box.low) * per_code),
                                   [](float x) { return round_even(x) / 255; }),
                              1));
      pivot = as<double>(encoding.pivot_of(colors.back()));
    }
  }
  write_channels(elements, colors.empty(), [&](Mesh& mesh, std::size_t i, std::size_t number) {
    const std::uint32_t piece = piece_of[number];
    name_element(mesh.uvs[i], piece);
    if (colors.empty()) {
      mesh.more_uvs[i] = with_w(as<float>(pivots[piece]), 0);
    } else {
      mesh.colors[i] = colors[piece];
    }
  });

  elements.row = [=, &source, turns = encoding.kind == VatKind::rigid](int frame) {
    const std::vector<std::vector<Vec3d>> now = by_piece(joined(source.parts(frame)));
    std::vector<ElementValue> values;
    for (std::size_t i = 0; i < now.size(); ++i) {
      const RigidFit fit = fit_rigid(at_rest[i], now[i], turns);
      values.push_back({texel_of(transform_point(fit.matrix, pivots[i])),
                        texel_of(fit.rotation.xyz(), fit.rotation.w), texel_of(grey(fit.scale))});
    }
    return values;
  };
}

struct BakedBone {
  std::size_t node;
  Matrix inverse_bind;

  [[nodiscard]] Vec3d offset() const { return origin_of(inverse(inverse_bind)); }
};

struct Pull {
  float weight;
  Int bone;
};

/// The four strongest, scaled to what all of them added up to.
std::array<Pull, 4> strongest_pulls(const Mesh& mesh, std::size_t vertex) {
  std::vector<Pull> pulls;
  float all = 0;
  for (const Influences& set : mesh.influences) {
    const auto joints = std::bit_cast<std::array<Int, 4>>(set.joints[vertex]);
    const auto weights = std::bit_cast<std::array<float, 4>>(set.weights[vertex]);
    for (std::size_t k = 0; k < 4; ++k) {
      pulls.push_back({max(weights[k], 0.0F), joints[k]});
      all += pulls.back().weight;
    }
  }
  std::array<Pull, 4> kept{};
  if (pulls.size() > 4) std::ranges::stable_sort(pulls, std::greater{}, &Pull::weight);
  std::copy_n(pulls.begin(), 4, kept.begin());
  const float sum = kept[0].weight + kept[1].weight + kept[2].weight + kept[3].weight;
  for (Pull& pull : kept) pull.weight *= sum > 0 ? all / sum : 0;
  return kept;
}

void write_pulls(const std::array<Pull, 4>& pulls, VatChannel channel, Mesh& mesh, std::size_t i) {
  const auto [a, b, c, d] = pulls;
  mesh.uvs[i] = {mesh.uvs[i].x, mesh.uvs[i].y, a.weight, b.weight};
  mesh.more_uvs[i] = {c.weight, d.weight, 0, 0};
  if (channel == VatChannel::uv) {
    mesh.more_uvs[i].z = to_float(a.bone + b.bone * most_uv_bones);
    mesh.more_uvs[i].w = to_float(c.bone + d.bone * most_uv_bones);
  } else {
    mesh.colors[i] = {to_float(a.bone) / 255, to_float(b.bone) / 255, to_float(c.bone) / 255,
                      to_float(d.bone) / 255};
  }
}

/// Each skin's joints, and a bone for each part that has no skin. Fills in each vertex's pulls.
std::vector<BakedBone> list_bones(const Model& model, std::vector<std::array<Pull, 4>>& pulls) {
  std::vector<BakedBone> bones;
  std::map<std::size_t, Int> first_of_skin;
  for (const Part& part : model.parts) {
    const auto next = static_cast<Int>(bones.size());
    if (!part.skin) {
      bones.push_back({part.node, {}});
      pulls.insert(pulls.end(), part.mesh->positions.size(), {Pull{1, next}});
      continue;
    }
    const Skin& skin = model.skins[*part.skin];
    if (first_of_skin.try_emplace(*part.skin, next).second) {
      for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        bones.push_back({skin.joints[i], skin.inverse_binds[i]});
      }
    }
    for (std::size_t i = 0; i < part.mesh->positions.size(); ++i) {
      for (Pull& pull : pulls.emplace_back(strongest_pulls(*part.mesh, i))) {
        pull.bone += first_of_skin.at(*part.skin);
      }
    }
  }
  return bones;
}

void take_bones(const VatSource& source, bool chosen_channel, VatElements& elements) {
  if (!source.model) fail("--kind bones needs a scene or a model, since a sequence has no bones");
  std::vector<std::array<Pull, 4>> pulls;
  const std::vector<BakedBone> bones = list_bones(*source.model, pulls);
  elements.count = bones.size();
  VatChannel& channel = elements.encoding.channel;
  if (!chosen_channel && bones.size() > most_color_bones) channel = VatChannel::uv;
  if (const std::size_t most = channel == VatChannel::uv ? most_uv_bones : most_color_bones;
      bones.size() > most) {
    fail("has {} bones, and the channel \"{}\" names at most {}", bones.size(), name_of(channel),
         most);
  }
  for (std::size_t i = 0; i < elements.parts.size(); ++i) {
    elements.parts[i].positions = source.model->parts[i].mesh->positions;
    elements.parts[i].normals = source.model->parts[i].mesh->normals;
  }
  write_channels(elements, true, [&](Mesh& mesh, std::size_t i, std::size_t number) {
    write_pulls(pulls[number], channel, mesh, i);
  });
  for (const BakedBone& bone : bones) elements.rest_row.push_back({texel_of(bone.offset())});
  elements.row = [bones, &source](int frame) {
    const std::vector<Matrix> matrices = source.matrices(frame);
    std::vector<ElementValue> values;
    for (const BakedBone& bone : bones) {
      const auto [rotation, scale] = decompose(matrices[bone.node] * bone.inverse_bind);
      values.push_back({texel_of(origin_of(matrices[bone.node])),
                        texel_of(rotation.xyz(), rotation.w), texel_of(scale)});
    }
    return values;
  };
}

}  // namespace

Mesh triangle_soup(std::span<const Mesh> parts) {
  const Mesh whole = joined(parts);
  Mesh soup = pick_vertices(whole, corners_in(whole));
  for (std::uint32_t i = 0; i < soup.positions.size(); i += 3) {
    soup.triangles.push_back({i, i + 1, i + 2});
  }
  return soup;
}

VatElements find_elements(const VatSource& source, VatKind kind,
                          std::optional<VatChannel> channel) {
  VatElements elements;
  elements.parts = source.parts(0);
  const bool colored =
      std::ranges::any_of(elements.parts, [](const Mesh& mesh) { return !mesh.colors.empty(); });
  elements.encoding = {kind, channel.value_or(colored ? VatChannel::uv : VatChannel::color)};
  if (holds_vertices(kind)) {
    take_vertices(source, elements);
  } else if (kind == VatKind::bones) {
    take_bones(source, channel.has_value(), elements);
  } else {
    take_pieces(source, elements);
  }
  return elements;
}

}  // namespace assay
