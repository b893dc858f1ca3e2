#include "animation/expressions.hpp"

#include "animation/tracks.hpp"

namespace assay {
namespace {

constexpr UvTransform no_transform{{{1, 0, 0}, {0, 1, 0}}};

/// Moves `now` by `weight` times the way from `base` to the bind's offset and scale.
void move_towards(UvTransform& now, const UvTransform& base, const ModelExpression::UvBind& bind,
                  float weight) {
  const UvTransform target = uv_transform(bind.offset, 0, bind.scale);
  for (std::size_t row = 0; row < now.size(); ++row) {
    now[row] = now[row] + (target[row] - base[row]) * weight;
  }
}

}  // namespace

std::vector<float> effective_weights(const Model& model, std::span<const float> weights) {
  const auto snapped = [&](std::size_t i) {
    return model.expressions[i].binary ? (weights[i] > 0.5F ? 1.0F : 0.0F) : weights[i];
  };
  std::array<float, 3> overridden{};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (std::size_t family = 0; family < overridden.size(); ++family) {
      const ModelExpression::Override rule = model.expressions[i].overrides[family];
      if (rule == ModelExpression::Override::none || model.expressions[i].family == family ||
          snapped(i) == 0) {
        continue;
      }
      overridden[family] += rule == ModelExpression::Override::block ? 1 : snapped(i);
    }
  }
  std::vector<float> result;
  for (const ModelExpression& expression : model.expressions) {
    const float taken = expression.family ? saturate(overridden[*expression.family]) : 0;
    result.push_back(expression.binary && taken > 0 ? 0 : snapped(result.size()) * (1 - taken));
  }
  return result;
}

void express(const Model& model, std::span<const float> weights, std::span<Node> nodes) {
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (const ModelExpression::MorphBind& bind : model.expressions[i].morphs) {
      nodes[bind.node].morph_weights[bind.target] += bind.weight * weights[i];
    }
  }
}

void express(const Model& model, std::span<const float> weights, std::size_t index,
             Material& material) {
  Material base = material;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    for (const ModelExpression::ColorBind& bind : model.expressions[i].colors) {
      Vec3f* const color = bind.material == index ? find_color(material, bind.key) : nullptr;
      if (color != nullptr) {
        *color = *color + (bind.value - *find_color(base, bind.key)) * weights[i];
      }
    }
    for (const ModelExpression::UvBind& bind : model.expressions[i].uvs) {
      if (bind.material != index) continue;
      const UvTransform from = common(base).color_texture.transform.value_or(no_transform);
      for_each_map(material, [&](TextureSlot& slot) {
        UvTransform transform = slot.transform.value_or(no_transform);
        move_towards(transform, from, bind, weights[i]);
        slot.transform = transform;
      });
    }
  }
}

void animate_uvs(Material& material, float time) {
  const Vec2f scroll = common(material).uv_scroll * time;
  const float spin = -common(material).uv_spin * time;
  if (scroll.x == 0 && scroll.y == 0 && spin == 0) return;
  // Where the animation takes the u axis, the v axis and the origin.
  const Vec2f u = rotate(Vec2f{1, 0}, spin);
  const Vec2f v = rotate(Vec2f{0, 1}, spin);
  const Vec2f origin = rotate(Vec2f{-0.5F, -0.5F}, spin) + Vec2f{0.5F, 0.5F} + scroll;
  for_each_map(material, [&](TextureSlot& slot) {
    UvTransform transform = slot.transform.value_or(no_transform);
    for (Vec3f& row : transform) {
      row = {dot(row, {u.x, u.y, 0}), dot(row, {v.x, v.y, 0}), dot(row, {origin.x, origin.y, 1})};
    }
    slot.transform = transform;
  });
}

}  // namespace assay
