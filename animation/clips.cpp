#include "animation/clips.hpp"

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

/// The weights of two rotations along the shorter arc between them.
Vec2<double> slerp_weights(std::span<const float> from, std::span<const float> to, double share) {
  const float cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0F);
  const double side = cosine < 0 ? -1 : 1;
  if (abs(cosine) > 0.99999F) return {1 - share, side * share};
  const float angle = acos(abs(cosine));
  // Their common divisor is left to the normalisation that follows.
  const auto part = [&](double of) {
    return static_cast<double>(sin(static_cast<float>(of) * angle));
  };
  return {part(1 - share), side * part(share)};
}

std::vector<double> sample_channel(const ClipChannel& channel, double time) {
  const bool cubic = channel.interpolation == KeyInterpolation::cubic_spline;
  // `offset` is -1 for the tangent in, and 1 for the tangent out.
  const auto key = [&](std::size_t index, int offset = 0) {
    return std::span(channel.values)
        .subspan((cubic ? 3 * index + 1 + offset : index) * channel.width, channel.width);
  };
  std::vector<double> value(channel.width);
  const auto add = [&](std::span<const float> term, double weight) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      value[i] += static_cast<double>(term[i]) * weight;
    }
  };

  // Compared as floats, so that a frame which falls on a key's time takes that key.
  const auto next = static_cast<std::size_t>(
      std::ranges::upper_bound(channel.times, static_cast<float>(time)) - channel.times.begin());
  if (next == 0 || next == channel.times.size() ||
      channel.interpolation == KeyInterpolation::step) {
    add(key(next == 0 ? 0 : next - 1), 1);
    return value;
  }
  const auto start = static_cast<double>(channel.times[next - 1]);
  const double span = static_cast<double>(channel.times[next]) - start;
  const double t = std::clamp((time - start) / span, 0.0, 1.0);
  Vec2<double> weights{1 - t, t};
  if (cubic) {
    weights = {(1 + 2 * t) * (1 - t) * (1 - t), t * t * (3 - 2 * t)};
    add(key(next - 1, 1), span * t * (1 - t) * (1 - t));
    add(key(next, -1), span * t * t * (t - 1));
  } else if (channel.property == NodeProperty::rotation) {
    weights = slerp_weights(key(next - 1), key(next), t);
  }
  add(key(next - 1), weights.x);
  add(key(next), weights.y);
  return value;
}

}  // namespace

void play_clip(const Clip& clip, double time, std::span<Node> nodes) {
  for (const ClipChannel& channel : clip.channels) {
    const std::vector<double> v = sample_channel(channel, time);
    Node& node = nodes[channel.node];
    switch (channel.property) {
      case NodeProperty::translation: node.translation = {v[0], v[1], v[2]}; break;
      case NodeProperty::rotation: node.rotation = {v[0], v[1], v[2], v[3]}; break;
      case NodeProperty::scale: node.scale = {v[0], v[1], v[2]}; break;
      case NodeProperty::weights:
        for (std::size_t i = 0; i < v.size(); ++i) {
          node.morph_weights[channel.first_target + i] = static_cast<float>(v[i]);
        }
        break;
    }
  }
}

}  // namespace assay
