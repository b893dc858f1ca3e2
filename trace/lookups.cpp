#include "trace/lookups.hpp"

#include "core/device_filter.hpp"

namespace assay {
namespace {

/// Adds the texels of one level that have any weight. `describe(node, x, y)` fills in what one
/// holds.
template <class Describe>
void add_taps(const Bilinear& taps, const Sampler& sampler, Size size, float share,
              const Profile& profile, Describe describe, std::vector<TraceNode>& nodes) {
  const auto& [across, down] = taps;
  const auto weight = [](const Taps& pair, int second) {
    return second == 1 ? pair.weight[0] : 1 - pair.weight[0];
  };
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const float own = profile.device == Device::nvidia
                            ? nvidia_weights(taps, share)[2 * row + column][0]
                            : weight(across, column) * weight(down, row) * share;
      if (own == 0) continue;
      const int x = wrap_taps(across.first, size.width, sampler.wrap_u)[column][0];
      const int y = wrap_taps(down.first, size.height, sampler.wrap_v)[row][0];
      nodes.push_back({TraceNode::Kind::tap,
                       "texel",
                       {},
                       {{"at", TraceFact::Codes{x, y}}, {"weight", own}},
                       true});
      describe(nodes.back(), x, y);
    }
  }
}

}  // namespace

std::vector<TraceNode> lookup_nodes(const Recording::Read& read, int lane, const Profile& profile) {
  const Texture& texture = *read.texture;
  const Sampler& sampler = texture.sampler();
  const Vec2f uv{read.uv.x[lane].value, read.uv.y[lane].value};
  const float lod =
      read.base_level ? 0 : level_of_detail(texture, as<Lanes>(read.uv), profile)[lane];
  std::vector<TraceNode> nodes{value_node("uv", {uv.x, uv.y}, true),
                               value_node("lod", {lod}, true)};

  const DeviceFootprint footprint(texture, as<Lanes>(uv), lod, profile);
  const float chosen = footprint.level()[0];
  const auto add_level = [&](int level, float share) {
    const Texture::Level& sides = texture.levels()[level];
    const auto describe = [&](TraceNode& node, int x, int y) {
      Rgba<float> texel = texture.fetch(level, x, y);
      if (texture.format() == Format::rgba8_srgb && profile.device != Device::neutral) {
        texel = unpack_rgba8_srgb(pack_rgba8_srgb(texel, srgb_tables(), neutral_profile),
                                  srgb_tables(profile), profile);
      }
      node.value = {texel.r, texel.g, texel.b, texel.a};
      node.facts.push_back({"level", level});
    };
    add_taps(footprint.taps(sides.width, sides.height), sampler,
             {to_int(sides.width), to_int(sides.height)}, share, profile, describe, nodes);
  };
  add_level(to_int(chosen), 1 - fraction(chosen));
  if (fraction(chosen) > 0) add_level(to_int(chosen) + 1, fraction(chosen));
  return nodes;
}

std::vector<TraceNode> lookup_nodes(const Recording::Comparison& comparison, int lane,
                                    const Profile& profile) {
  const Image& depths = *comparison.depths;
  const Sampler& sampler = comparison.sampler;
  const Vec2f uv{comparison.at.x[lane].value, comparison.at.y[lane].value};
  const float reference = comparison.at.z[lane].value;
  std::vector<TraceNode> nodes{value_node("uv", {uv.x, uv.y}, true),
                               value_node("reference", {reference}, true)};

  const auto describe = [&](TraceNode& node, int x, int y) {
    const float depth =
        depths.format() == Format::d16
            ? decode_unorm<16>(encode_unorm<16>(depths.load(x, y).r, neutral_profile), profile)
            : depths.load(x, y).r;
    node.value = {depth};
    node.facts.push_back(
        {"passes", compared_reference(reference, depths.format(), profile)[0] <= depth});
  };
  add_taps(comparison_taps(depths.size(), sampler, as<Lanes>(uv), profile), sampler, depths.size(),
           1, profile, describe, nodes);
  return nodes;
}

}  // namespace assay
