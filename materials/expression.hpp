// The atlas of expressions that is painted over a face.
#pragma once

#include "materials/surface.hpp"

namespace assay {

/// Where a cell lies on one half of the face.
struct ExpressionHalf {
  Vec2f offset{0, 0};
  Vec2f scale{1, 1};
  bool mirror = false;

  void declare(auto& key) {
    key("offset", offset, Limits{-100, 100});
    key("scale", scale, Limits{-100, 100});
    key("mirror", mirror);
  }
};

struct Expression {
  TextureSlot atlas;
  int columns = 1;
  int rows = 1;
  int index = 0;
  /// Goes over the first. -1 for none.
  int second_index = -1;
  /// The halves with u below 0.5, and from 0.5 on.
  ExpressionHalf left;
  ExpressionHalf right;
  /// Degrees, and degrees a second.
  float angle = 0;
  float speed = 0;
  float opacity = 1;
  /// How far it darkens in shade, with the light behind the face and with it in front.
  float shadow_behind = 1;
  float shadow_in_front = 0.5F;

  void declare(auto& key) {
    key("atlas", atlas, color_table);
    key("columns", columns, Limits{1, 256});
    key("rows", rows, Limits{1, 256});
    key("index", index, Limits{0, to_float(columns * rows - 1)});
    key("second_index", second_index, Limits{-1, to_float(columns * rows - 1)});
    key("left", left);
    key("right", right);
    key("angle", angle, Limits{-1e5F, 1e5F});
    key("speed", speed, Limits{-1e5F, 1e5F});
    key("opacity", opacity, unit_range);
    key("shadow_behind", shadow_behind, unit_range);
    key("shadow_in_front", shadow_in_front, unit_range);
  }
};

/// From 0 to 1 within a cell.
template <Number T>
Vec2<T> expression_uv(const Expression& expression, const Vec2<T>& uv, float time,
                      Tracer<T>& trace) {
  const auto place = [&](const ExpressionHalf& side) {
    const T x = (uv.x - 0.5F - side.offset.x) * side.scale.x;
    return Vec2<T>{side.mirror ? -x : x, (uv.y - 0.5F - side.offset.y) * side.scale.y};
  };
  const Vec2<T> left = place(expression.left);
  const Vec2<T> right = place(expression.right);
  const auto on_left = trace.branch("left_half", uv.x < 0.5F);
  const Vec2<T> turned =
      rotate(Vec2<T>{select(on_left, left.x, right.x), select(on_left, left.y, right.y)},
             expression.angle + expression.speed * time);
  return {saturate(turned.x + 0.5F), saturate(turned.y + 0.5F)};
}

/// Rows count in reverse: cell 0 is in the row with the greatest v.
template <Number T>
Vec2<T> atlas_uv(const Expression& expression, int index, const Vec2<T>& in_cell) {
  const int row = expression.rows - 1 - index / expression.columns;
  return {(in_cell.x + to_float(index % expression.columns)) / to_float(expression.columns),
          (in_cell.y + to_float(row)) / to_float(expression.rows)};
}

template <Number T>
Rgba<T> expression_color(const Expression& expression, const Fragment<T>& fragment,
                         const Uniforms& uniforms, Tracer<T>& trace) {
  const TextureSlot& atlas = expression.atlas;
  const Vec2<T> in_cell =
      expression_uv(expression, atlas.place(fragment.uvs), uniforms.time, trace);
  const auto cell = [&](int index) {
    const Vec2<T> at = atlas_uv(expression, index, in_cell);
    trace("atlas_uv", at);
    // The jump between the halves would choose a coarse mip, which mixes cells.
    return atlas.look_up_placed(at, uniforms.profile, trace);
  };
  Rgba<T> color = cell(expression.index);
  if (expression.second_index >= 0) {
    const Rgba<T> second = cell(expression.second_index);
    color = lerp(color, with_alpha(second.rgb(), 1.0F), second.a);
  }
  color.a = color.a * expression.opacity;
  trace("expression", color);
  return color;
}

}  // namespace assay
