#include "check/world_errors.hpp"

#include <algorithm>

#include "pipeline/deformers.hpp"

namespace assay {
namespace {

/// The sizes of all the terms of each row.
Vec4f term_sizes(const Mat4f& matrix, const Vec4f& point, float w) {
  const auto row = [&](const Vec4f& r) {
    return abs(r.x * point.x) + abs(r.y * point.y) + abs(r.z * point.z) + abs(r.w * w);
  };
  return {row(matrix[0]), row(matrix[1]), row(matrix[2]), row(matrix[3])};
}

Vec4f skinned_sizes(const Draw& draw, std::size_t vertex, const Vec4f& rest) {
  Vec3f sum{0, 0, 0};
  for (const Influences& influences : draw.mesh->influences) {
    const auto weights = std::bit_cast<std::array<float, 4>>(influences.weights[vertex]);
    const auto joints = std::bit_cast<std::array<Int, 4>>(influences.joints[vertex]);
    for (int i = 0; i < 4; ++i) {
      if (weights[i] > 0) {
        sum = sum + term_sizes(draw.pose.joints[joints[i]], rest, 1).xyz() * weights[i];
      }
    }
  }
  return with_w(sum, 0);
}

/// For a hull whose width comes through a filter that is not known.
float width_error(const StageContext& context, const Draw& draw, const Vec4f& world) {
  const Character* const material = part_of<Character>(context.frame.materials[draw.material]);
  if (!draw.hull || !material->outline.width_texture || context.profile.leeway.measured) return 0;
  const Camera& camera = context.frame.camera;
  const float scale =
      material->outline.unit == WidthUnit::screen
          ? abs(transform_point(camera.world_to_still_clip, world.xyz()).w) * camera.view_height
          : 1;
  return draw.pose.hull_width * scale * 2 / to_float(1 << context.profile.leeway.subtexel_bits);
}

/// Bounds the terms of a vat's positions, in the model's space.
float vat_size(const Draw& draw) {
  if (!draw.vat) return 0;
  const auto greatest = [](const Vec3f& v) { return std::max({abs(v.x), abs(v.y), abs(v.z)}); };
  Draw local = up_to(draw, Deformer::vat);
  local.pose.model = identity_mat4f;
  const Mesh played = deform_alone(local);
  float size = 0;
  for (std::size_t i = 0; i < played.positions.size(); ++i) {
    size = max(size, greatest(played.positions[i].xyz()) + greatest(draw.mesh->positions[i].xyz()));
  }
  for (const VatClip& clip : draw.vat->clips) {
    if (top_code(clip.positions.texture.texture->format()) == 0) continue;
    size =
        std::max({size, greatest(clip.positions.low.rgb()), greatest(clip.positions.high.rgb())});
  }
  return size;
}

/// In metres.
struct GroundFacts {
  float highest = 0;
  /// From one texel to the next.
  float steepest = 0;
};

GroundFacts ground_facts(const Draw& draw) {
  GroundFacts facts;
  if (!draw.height_map) return facts;
  const Size size = size_of(draw.height_map->texture);
  const auto height = [&](int x, int y) {
    return draw.height_map->texture.texture->fetch(0, std::max(x, 0), std::max(y, 0)).r *
           draw.height_map->height;
  };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const float own = height(x, y);
      facts.highest = max(facts.highest, abs(own));
      facts.steepest =
          std::max({facts.steepest, abs(own - height(x - 1, y)), abs(own - height(x, y - 1))});
    }
  }
  return facts;
}

/// Its own rounding, and what comes of reading it a little to one side.
float ground_error(const HeightMap& map, const GroundFacts& facts, const Vec4f& world,
                   const Vec4f& error) {
  const Size size = size_of(map.texture);
  const float texels = (error.x + (abs(world.x) + abs(map.origin.x)) * product_error) *
                           to_float(size.width) / map.size.x +
                       (error.z + (abs(world.z) + abs(map.origin.z)) * product_error) *
                           to_float(size.height) / map.size.y;
  return facts.steepest * texels + 2 * product_error * (facts.highest + abs(map.origin.y));
}

}  // namespace

WorldErrors find_world_errors(const StageContext& context) {
  WorldErrors errors;
  for (const Draw& draw : context.frame.draws) {
    const std::vector<Vec4f>& world = context.memory.vertices[errors.size()].world;
    std::vector<Vec4f>& own = errors.emplace_back(world.size());
    const bool skinned = !draw.pose.joints.empty();
    // Skinning is a product and then a weighted sum. A vat decodes, mixes twice, and turns.
    const float share = product_error * ((skinned ? 2.0F : 1.0F) + (draw.vat ? 4.0F : 0.0F));
    const float played = vat_size(draw);
    const GroundFacts ground = ground_facts(draw);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Vec4f rest = draw.vat ? with_w(grey(played), 0) : draw.mesh->positions[i];
      const Vec4f terms =
          term_sizes(draw.pose.model, skinned ? skinned_sizes(draw, i, rest) : rest, 1);
      const auto axis = [&](float Vec4f::*part) {
        return max(terms.*part, abs(world[i].*part)) * share;
      };
      own[i] = with_w(Vec3f{axis(&Vec4f::x), axis(&Vec4f::y), axis(&Vec4f::z)} +
                          grey(width_error(context, draw, world[i])),
                      0);
      if (draw.height_map) own[i].y += ground_error(*draw.height_map, ground, world[i], own[i]);
    }
  }
  return errors;
}

Vec4f transformed_error(const Mat4f& matrix, const Vec4f& point, const Vec4f& error) {
  return term_sizes(
      matrix,
      with_w(each(point.xyz(), [](float x) { return abs(x); }) * product_error + error.xyz(), 0),
      product_error);
}

}  // namespace assay
