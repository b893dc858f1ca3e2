#include "trace/lookups.hpp"

#include "core/footprint.hpp"

namespace assay {
namespace {

/// Adds the texels of one level that have any weight. `describe(node, x, y)` fills in what one
/// holds.
template <class Describe>
void add_taps(const Footprint& footprint, const Sampler& sampler, Size size, float share,
              Describe describe, std::vector<TraceNode>& nodes) {
  const Taps across = footprint.across(to_float(size.width));
  const Taps down = footprint.down(to_float(size.height));
  const auto weight = [](const Taps& taps, int second) {
    return second == 1 ? taps.weight[0] : 1 - taps.weight[0];
  };
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const float own = weight(across, column) * weight(down, row) * share;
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
  const float lod = read.base_level ? 0 : level_of_detail(texture, as<Lanes>(read.uv))[lane];
  std::vector<TraceNode> nodes{value_node("uv", {uv.x, uv.y}, true),
                               value_node("lod", {lod}, true)};

  const Footprint footprint(as<Lanes>(uv), sampler, is_nearest(sampler, lod), profile);
  const auto last = static_cast<float>(texture.levels().size() - 1);
  const float chosen = choose_level(sampler.mip_filter, lod, last, profile)[0];
  const auto add_level = [&](int level, float share) {
    const Texture::Level& sides = texture.levels()[level];
    const auto describe = [&](TraceNode& node, int x, int y) {
      const Rgba<float> texel = texture.fetch(level, x, y);
      node.value = {texel.r, texel.g, texel.b, texel.a};
      node.facts.push_back({"level", level});
    };
    add_taps(footprint, sampler, {to_int(sides.width), to_int(sides.height)}, share, describe,
             nodes);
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
    const float depth = depths.load(x, y).r;
    node.value = {depth};
    node.facts.push_back(
        {"passes", (depths.format() == Format::d16 ? saturate(reference) : reference) <= depth});
  };
  add_taps({as<Lanes>(uv), sampler, is_nearest(sampler.mag_filter), profile}, sampler,
           depths.size(), 1, describe, nodes);
  return nodes;
}

}  // namespace assay
