#include "check/view.hpp"

#include <algorithm>
#include <cmath>

#include "core/four.hpp"
#include "pipeline/render_state.hpp"
#include "raster/clip.hpp"

namespace assay {
namespace {

constexpr int cell_bits = 4;

/// Two triangles that share an edge leave no gap along it.
unsigned lanes_on_seam(const LooseTouch& a, const LooseTouch& b) {
  unsigned lanes = 0;
  const auto corner = [](const LooseTouch& touch, int i) {
    return touch.triangle.vertices()[i % 3].clip;
  };
  const auto within = [](const LooseTouch& touch, int edge) {
    return touch.coverage.inside[(edge + 1) % 3] & touch.coverage.inside[(edge + 2) % 3];
  };
  for (int i = 0; i < 3 && a.draw == b.draw && a.front == b.front; ++i) {
    for (int j = 0; j < 3; ++j) {
      const unsigned both = within(a, i) & within(b, j);
      if (both != 0 && corner(a, i + 1) == corner(b, j + 2) &&
          corner(a, i + 2) == corner(b, j + 1)) {
        lanes |= both;
      }
    }
  }
  return lanes;
}

void limit_coverage(Maybe kept, LooseCoverage& coverage) {
  coverage.may &= kept.can_hold;
  for (unsigned& inside : coverage.inside) inside &= ~kept.can_fail;
}

struct Placed {
  Vec2d place{0, 0};
  double reach = 0;
  /// A bit for each plane that it is surely past.
  unsigned past = 0;
  bool clipped = false;
  bool ahead = false;
};

/// The highest bit of `past`.
constexpr unsigned not_finite = 64;

Placed placed_in(const Viewport& viewport, const LooseVertex& vertex, const Profile& profile) {
  const auto& [p, error] = vertex;
  const float w = p.w + error.w;
  Placed own;
  for (const bool past :
       {!std::isfinite(p.x + p.y + p.z + p.w), p.x - error.x > w, -p.x - error.x > w,
        p.y - error.y > w, -p.y - error.y > w, p.z - error.z > w, p.z + error.z < 0}) {
    own.past = own.past << 1 | static_cast<unsigned>(past);
  }
  own.clipped = may_be_clipped(vertex, profile);
  own.ahead = p.w > 100 * error.w;
  if (!own.ahead || own.past >= not_finite) return own;
  const auto [place, drift] = place_vertex(vertex, viewport);
  own.place = place;
  own.reach = std::max(drift.x, drift.y) + snap_reach(profile);
  return own;
}

}  // namespace

LooseView::LooseView(const StageContext& context, const WorldErrors& errors, Setting setting)
    : context_(context),
      setting_(std::move(setting)),
      cells_across_(((setting_.viewport.size.width - 1) >> cell_bits) + 1),
      cells_(cells_across_ * (((setting_.viewport.size.height - 1) >> cell_bits) + 1)) {
  for (const std::size_t index : setting_.draws) {
    const RenderState state = render_state(context.frame, context.frame.draws[index]);
    const bool clockwise = state.front_face == FrontFace::clockwise;
    const auto drawn = [&](bool front) {
      return setting_.shadow || state.cull != (front ? Cull::front : Cull::back);
    };
    DrawFacts& facts =
        draws_.emplace_back(DrawFacts{{}, {drawn(clockwise), drawn(!clockwise)}, clockwise});
    const std::vector<Vec4f>& world = context.memory.vertices[index].world;
    facts.vertices.reserve(world.size());
    for (std::size_t i = 0; i < world.size(); ++i) {
      facts.vertices.push_back(
          {transform_point(setting_.world_to_clip, world[i].xyz()),
           transformed_error(setting_.world_to_clip, world[i], errors[index][i])});
    }
    list_draw(draws_.size() - 1);
  }
}

std::array<LooseVertex, 3> LooseView::corners_of(const Listed& listed) const {
  const auto [a, b, c] =
      context_.frame.draws[setting_.draws[listed.draw]].mesh->triangles[listed.index];
  const std::vector<LooseVertex>& vertices = draws_[listed.draw].vertices;
  return {vertices[a], vertices[b], vertices[c]};
}

LooseTriangle LooseView::triangle_of(const Listed& listed, const Profile& profile) const {
  return {corners_of(listed), std::span(polygons_).subspan(listed.first_corner, listed.corners),
          setting_.viewport, profile};
}

void LooseView::list_draw(std::uint32_t draw) {
  std::vector<Placed> placed;
  placed.reserve(draws_[draw].vertices.size());
  for (const LooseVertex& vertex : draws_[draw].vertices) {
    placed.push_back(placed_in(setting_.viewport, vertex, context_.profile));
  }

  const std::vector<Triangle>& triangles =
      context_.frame.draws[setting_.draws[draw]].mesh->triangles;
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const Placed& a = placed[triangles[index][0]];
    const Placed& b = placed[triangles[index][1]];
    const Placed& c = placed[triangles[index][2]];
    if ((a.past & b.past & c.past) != 0 || (a.past | b.past | c.past) >= not_finite) continue;
    Listed listed{draw, index, {}, static_cast<std::uint32_t>(polygons_.size()), 0};
    const bool clipped = a.clipped || b.clipped || c.clipped;
    if (clipped) add_polygon(corners_of(listed));
    listed.corners = polygons_.size() - listed.first_corner;

    const std::array own{a.place, b.place, c.place};
    const bool ahead = a.ahead && b.ahead && c.ahead;
    Vec2d low{1e9, 1e9};
    Vec2d high{-1e9, -1e9};
    for (const Vec2d& p :
         ahead ? std::span<const Vec2d>(own) : std::span(polygons_).last(listed.corners)) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    const double reach = std::max({a.reach, b.reach, c.reach}) + (clipped ? 1 : 0);
    const Vec2d p = b.place - a.place;
    const Vec2d q = c.place - a.place;
    const double area = p.x * q.y - p.y * q.x;
    const bool sure =
        !clipped && std::abs(area) > 4 * reach * (high.x - low.x + high.y - low.y + 2 * reach);
    if (sure && !draws_[draw].drawn[area > 0 ? 0 : 1]) continue;
    enter(listed, low - Vec2d{reach, reach}, high + Vec2d{reach, reach});
  }
}

void LooseView::add_polygon(const std::array<LooseVertex, 3>& corners) {
  const std::array positions{corners[0].clip, corners[1].clip, corners[2].clip};
  const Triangle triangle{0, 1, 2};
  const Profile exact{.guard_band =
                          context_.profile.leeway.measured ? context_.profile.guard_band : 1};
  std::vector<Piece> fan;
  clip_triangle({positions, {&triangle, 1}, {}}, 0, {setting_.viewport, exact}, fan);
  for (const Piece& piece : fan) {
    for (const Vec4f& window : std::span(piece.windows).subspan(&piece == fan.data() ? 0 : 2)) {
      polygons_.push_back(as<double>(Vec2f{window.x, window.y}));
    }
  }
}

void LooseView::enter(Listed listed, Vec2d low, Vec2d high) {
  const Viewport& viewport = setting_.viewport;
  const double left = std::max<double>(std::ceil(low.x - 0.5), viewport.x);
  const double top = std::max<double>(std::ceil(low.y - 0.5), viewport.y);
  const double right =
      std::min<double>(std::floor(high.x - 0.5), viewport.x + viewport.size.width - 1);
  const double bottom =
      std::min<double>(std::floor(high.y - 0.5), viewport.y + viewport.size.height - 1);
  if (!(left <= right && top <= bottom)) return;
  std::ranges::transform(std::array{left, top, right, bottom}, listed.box.begin(),
                         [](double x) { return static_cast<std::int16_t>(x); });

  // A large triangle is left out of the cells that lie wholly past one of its edges.
  const bool large = right - left + bottom - top > 4 << cell_bits;
  const std::optional<LooseTriangle> triangle =
      large ? std::optional(triangle_of(listed, context_.profile)) : std::nullopt;
  for (int row = (listed.box[1] - viewport.y) >> cell_bits;
       row <= (listed.box[3] - viewport.y) >> cell_bits; ++row) {
    for (int column = (listed.box[0] - viewport.x) >> cell_bits;
         column <= (listed.box[2] - viewport.x) >> cell_bits; ++column) {
      const Vec2<int> corner{viewport.x + (column << cell_bits), viewport.y + (row << cell_bits)};
      if (triangle && !triangle->may_reach(corner, 1 << cell_bits)) continue;
      cells_[row * cells_across_ + column].push_back(listed_.size());
    }
  }
  listed_.push_back(listed);
}

void LooseView::set_depth(Vec2<int> quad, const Profile& profile, LooseTouch& touch) const {
  const LooseQuad at(touch.triangle, quad, touch.coverage.may);
  touch.depth = at.depth();
  if (touch.triangle.clipped()) {
    limit_coverage((touch.depth >= 0.0F) & (touch.depth <= 1.0F), touch.coverage);
  }
  if (setting_.shadow) {
    const ShadowLayout& layout = context_.frame.shadows;
    const Interval unit = profile.leeway.measured
                              ? Interval{profile.depth16_bias_unit, profile.depth16_bias_unit}
                              : Interval{0x1p-16F, 2.0F / 65535};
    touch.depth =
        touch.depth + (at.depth_slope() * layout.slope_bias + Range(unit) * layout.constant_bias);
  }
  touch.depth = saturate(touch.depth);
}

void LooseView::touches(Vec2<int> quad, unsigned lanes, const Profile& profile,
                        std::vector<LooseTouch>& found) const {
  const Viewport& viewport = setting_.viewport;
  found.clear();
  for (const std::uint32_t entry : cells_[((quad.y - viewport.y) >> cell_bits) * cells_across_ +
                                          ((quad.x - viewport.x) >> cell_bits)]) {
    const Listed& listed = listed_[entry];
    const auto [left, top, right, bottom] = listed.box;
    if (left > quad.x + 1 || right < quad.x || top > quad.y + 1 || bottom < quad.y) continue;
    const unsigned in_box = lanes & (left > quad.x ? 10U : 15U) & (right == quad.x ? 5U : 15U) &
                            (top > quad.y ? 12U : 15U) & (bottom == quad.y ? 3U : 15U);
    if (in_box == 0) continue;
    const LooseTriangle triangle = triangle_of(listed, profile);
    const std::array<LooseCoverage, 2> both = triangle.cover(quad);
    const DrawFacts& facts = draws_[listed.draw];
    for (int way = 0; way < 2; ++way) {
      if (!facts.drawn[way] || (both[way].may & in_box) == 0) continue;
      LooseTouch& touch = found.emplace_back(LooseTouch{setting_.draws[listed.draw],
                                                        listed.index,
                                                        (way == 0) == facts.clockwise_front,
                                                        triangle,
                                                        both[way],
                                                        {}});
      set_depth(quad, profile, touch);
      touch.coverage.may &= in_box;
    }
  }
}

unsigned LooseView::winners(Vec2<int> quad, unsigned lanes, const Profile& profile,
                            const std::function<Maybe(const LooseTouch&)>& survives,
                            std::vector<LooseTouch>& found) const {
  touches(quad, lanes, profile, found);
  const bool reversed = !setting_.shadow && context_.frame.conventions.reversed_z;
  const auto distance = [&](const LooseTouch& touch) {
    return reversed ? -touch.depth : touch.depth;
  };
  // The cleared depth comes first, and wins a tie.
  const float cleared = reversed ? 0.0F : 1.0F;
  FourFloats furthest = four::all(cleared);
  const auto hide_behind = [&](FourFloats own, unsigned where) {
    furthest = four::from_mask(where) ? four::least(furthest, own) : furthest;
  };
  const auto unhidden = [&](const LooseTouch& touch) {
    return touch.coverage.may & four::to_mask(distance(touch).low <= furthest);
  };

  std::ranges::stable_sort(found, {},
                           [&](const LooseTouch& touch) { return distance(touch).low[0]; });
  for (LooseTouch& touch : found) {
    limit_coverage(unhidden(touch) != 0 ? survives(touch) : Maybe{}, touch.coverage);
    hide_behind(distance(touch).high, touch.coverage.must());
  }
  for (auto a = found.begin(); a != found.end(); ++a) {
    for (auto b = found.begin(); b != a && (a->coverage.may & ~a->coverage.must()) != 0; ++b) {
      hide_behind(four::most(distance(*a).high, distance(*b).high), lanes_on_seam(*a, *b));
    }
  }
  for (LooseTouch& touch : found) touch.coverage.may = unhidden(touch);
  std::erase_if(found, [](const LooseTouch& touch) { return touch.coverage.may == 0; });
  return lanes & four::to_mask(furthest == cleared);
}

}  // namespace assay
