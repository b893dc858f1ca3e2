#include "raster/pixel_history.hpp"

#include <algorithm>
#include <memory>

#include "raster/bin.hpp"
#include "raster/depth_stencil.hpp"
#include "raster/edges.hpp"
#include "raster/tile_work.hpp"

namespace assay {
namespace {

using ClipCorners = std::array<Vec4f, 3>;

/// Keeps the quad in which a triangle covers the pixel.
class QuadCatcher final : public Program {
 public:
  QuadCatcher(Vec2<int> pixel, std::optional<Fragments>& caught) : pixel_(pixel), caught_(caught) {}

  void shade(const Fragments& fragments, Tile& /*tile*/) const override {
    if (any(fragments.live & (fragments.x == pixel_.x) & (fragments.y == pixel_.y))) {
      caught_ = fragments;
    }
  }

 private:
  Vec2<int> pixel_;
  std::optional<Fragments>& caught_;
};

class PixelFollower {
 public:
  PixelFollower(const Pass& pass, const Program& program, Vec2<int> pixel, const Workers& workers)
      : pass_(pass), program_(program), pixel_(pixel), workers_(workers), alone_(pass) {
    const Viewport& viewport = pass.viewport;
    const Vec2<int> corner{pixel.x & -lane_count, pixel.y & -2};
    history_.area =
        work_->tile.area = {corner.x,
                            corner.y,
                            {std::min(lane_count, viewport.x + viewport.size.width - corner.x),
                             std::min(2, viewport.y + viewport.size.height - corner.y)}};
    history_.lane = (pixel.y & 1) * 2 + (pixel.x & 1);
    offset_ = Plane::offset((pixel.x & -2) - corner.x, 0);

    open_depth_stencil(*work_);
    held_ = {work_->depth.words[offset_ + history_.lane],
             work_->stencil.words[offset_ + history_.lane]};
  }

  PixelHistory follow() {
    std::vector<std::uint8_t> sides;
    for (std::size_t index = 0; index < pass_.draws.size(); ++index) {
      const RasterDraw& draw = pass_.draws[index];
      sides.resize(draw.positions.size());
      std::ranges::transform(draw.positions, sides.begin(),
                             [&](const Vec4f& p) { return sides_past(p); });
      for (std::uint32_t triangle = 0; triangle < draw.triangles.size(); ++triangle) {
        const auto [a, b, c] = draw.triangles[triangle];
        if (((sides[a] | sides[b] | sides[c]) & not_finite) != 0) {
          ++history_.dropped[index];
        } else if ((sides[a] & sides[b] & sides[c]) == 0) {
          try_triangle(index, triangle);
        }
      }
    }
    return std::move(history_);
  }

 private:
  static constexpr std::uint8_t not_finite = 16;

  /// A clip position's offset from a pixel's centre, in pixels times w.
  [[nodiscard]] Vec2<double> offset_from(const Vec4f& position, int x, int y) const {
    const Vec4<double> p = as<double>(position);
    const Viewport& viewport = pass_.viewport;
    return {(p.x + p.w) * viewport.size.width / 2 - (x - viewport.x + 0.5) * p.w,
            (p.y + p.w) * viewport.size.height / 2 - (y - viewport.y + 0.5) * p.w};
  }

  /// A bit for each side of the pixel that a vertex is past, by more than snapping can move it.
  [[nodiscard]] std::uint8_t sides_past(const Vec4f& p) const {
    const Vec2<double> offset = offset_from(p, pixel_.x, pixel_.y);
    if (!std::isfinite(offset.x + offset.y) || !std::isfinite(p.z)) return not_finite;
    const auto reach = static_cast<double>(p.w);
    return (offset.x < -reach ? 1 : 0) | (offset.x > reach ? 2 : 0) | (offset.y < -reach ? 4 : 0) |
           (offset.y > reach ? 8 : 0);
  }

  void try_triangle(std::size_t index, std::uint32_t triangle) {
    const RasterDraw& draw = pass_.draws[index];
    const auto [a, b, c] = draw.triangles[triangle];
    const ClipCorners corners{draw.positions[a], draw.positions[b], draw.positions[c]};
    std::optional<Touch> touch = cover(corners, draw.state);
    if (!touch) touch = clipped_away(corners, draw.state);
    if (!touch) return;

    Fragments& fragments = touch->fragments;
    fragments.draw = index;
    fragments.triangle = static_cast<Int>(triangle);
    fragments.indices = {&draw.triangles[triangle]};
    fragments.offsets = {offset_};
    fragments.live = lane_indices() == history_.lane;
    touch->before = held_;
    if (touch->fate == Fate::passed) touch->fate = run_tests(draw, *touch);
    touch->after = held_;
    history_.touches.push_back(*touch);
  }

  /// Draws the triangle alone, with nothing that could stop it.
  std::optional<Touch> cover(const ClipCorners& corners, const DrawState& state) {
    const Triangle triangle{0, 1, 2};
    RasterDraw draw{corners, {&triangle, 1}, {}, Shading::in_order};
    draw.state.front_face = state.front_face;
    draw.state.depth_compare = Compare::always;
    draw.state.depth_bias = state.depth_bias;
    alone_.draws = {&draw, 1};
    bin_pass(alone_, bins_, workers_);

    caught_.reset();
    const Viewport& viewport = pass_.viewport;
    const int tile = (pixel_.y - viewport.y) / tile_side * size_in_tiles(viewport).width +
                     (pixel_.x - viewport.x) / tile_side;
    for (const Bins::Run& run : bins_.tiles[tile]) cover_run(*work_, run);
    alone_.draws = {};
    if (!caught_) return std::nullopt;
    return Touch{Fate::passed, *caught_, work_->depth.words[offset_ + history_.lane], {}, {}};
  }

  /// Where the pixel's ray meets the triangle outside the depth range. After Olano and Greer,
  /// "Triangle scan conversion using 2D homogeneous coordinates", 1997.
  [[nodiscard]] std::optional<Touch> clipped_away(const ClipCorners& corners,
                                                  const DrawState& state) const {
    const auto of_corners = [&](auto part) {
      return as<double>(
          Vec3<decltype(part(corners[0]))>{part(corners[0]), part(corners[1]), part(corners[2])});
    };
    const Vec3d z = of_corners([](const Vec4f& p) { return p.z; });
    const Vec3d w = of_corners([](const Vec4f& p) { return p.w; });
    Touch touch{Fate::clipped, {}, 0, {}, {}};
    Fragments& quad = touch.fragments;
    quad.x = lane_columns() + (pixel_.x & -2);
    quad.y = lane_rows() + (pixel_.y & -2);
    for (int lane = 0; lane < lane_count; ++lane) {
      const auto offset = [&](const Vec4f& p) {
        return offset_from(p, quad.x[lane], quad.y[lane]);
      };
      const Vec3d areas = cross(of_corners([&](const Vec4f& p) { return offset(p).x; }),
                                of_corners([&](const Vec4f& p) { return offset(p).y; }));
      const Vec3d weights = areas * (1 / (areas.x + areas.y + areas.z));
      quad.second[lane] = static_cast<float>(weights.y);
      quad.third[lane] = static_cast<float>(weights.z);
      if (lane != history_.lane) continue;
      const double depth = dot(weights, z) / dot(weights, w);
      const bool on_ray = weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && dot(weights, w) > 0;
      if (!on_ray || (depth >= 0 && depth <= 1)) return std::nullopt;
      touch.depth = to_bits(static_cast<float>(depth));
      quad.front = is_front(dot(areas, w) > 0 ? 1.0F : -1.0F, state.front_face);
    }
    return touch;
  }

  Fate run_tests(const RasterDraw& draw, const Touch& touch) {
    const int lane = history_.lane;
    const DrawState& state = draw.state;
    const bool front = touch.fragments.front[lane];
    if (state.cull == (front ? Cull::front : Cull::back)) return Fate::culled;
    if (draw.discards && !program_.survivors(touch.fragments, work_->tile.tally)[lane]) {
      return Fate::discarded;
    }

    const StencilState& stencil = front ? state.front_stencil : state.back_stencil;
    const Mask stencil_pass = stencil_passes(stencil, held_.stencil);
    const Mask depth_pass = CodeTest(state.depth_compare).passes(touch.depth, held_.depth);
    held_.stencil = updated_stencil(stencil, held_.stencil, stencil_pass, depth_pass)[lane];
    if (!stencil_pass[lane]) return Fate::stencil_test;
    if (!depth_pass[lane]) return Fate::depth_test;
    if (state.depth_write) held_.depth = touch.depth;
    return Fate::passed;
  }

  const Pass& pass_;
  const Program& program_;
  Vec2<int> pixel_;
  const Workers& workers_;
  /// Of the pixel's quad in the planes.
  int offset_;
  DepthStencil held_{};
  PixelHistory history_{};

  // For drawing one triangle alone.
  Pass alone_;
  Bins bins_;
  std::optional<Fragments> caught_;
  QuadCatcher catcher_{pixel_, caught_};
  std::unique_ptr<TileWork> work_ = std::make_unique<TileWork>(alone_, catcher_);
};

}  // namespace

PixelHistory pixel_history(const Pass& pass, const Program& program, Vec2<int> pixel,
                           const Workers& workers) {
  return PixelFollower(pass, program, pixel, workers).follow();
}

}  // namespace assay
