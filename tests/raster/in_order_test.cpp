// The tiled rasterizer against the simplest one: every triangle in turn, at every pixel.
#include <cmath>

#include "core/hash.hpp"
#include "core/names.hpp"
#include "raster/pixel_history.hpp"
#include "tests/raster/canvas.hpp"
#include "tests/support/support.hpp"

namespace assay::test {
namespace {

template <class Value>
bool compares(Compare compare, Value a, Value b) {
  return std::array{false, a<b, a == b, a <= b, a> b, a != b, a >= b, true}[int(compare)];
}

int stencil_after(StencilOp op, int old, int reference) {
  return std::array{old,  0,       reference, std::min(old + 1, 255), std::max(old - 1, 0),
                    ~old, old + 1, old - 1}[int(op)];
}

/// For triangles with w = 1, each at one depth.
class InOrder {
 public:
  explicit InOrder(Size size) : canvas(size), size_(size) {
    canvas.depth = paint(Format::d32, size, [](int, int) { return Rgba<float>{1, 0, 0, 0}; });
  }

  void draw(const TestDraw& draw, std::size_t number) {
    for (Int index = 0; index < std::ssize(draw.triangles); ++index) {
      const auto corner = [&](int i) { return draw.positions[draw.triangles[index][i]]; };
      std::array p{snap(corner(0)), snap(corner(1)), snap(corner(2))};
      // With y down, a positive area is clockwise.
      const std::int64_t area = edge(p[0], p[1], p[2]);
      const bool front = (area > 0) == (draw.state.front_face == FrontFace::clockwise);
      if (area == 0 || draw.state.cull == (front ? Cull::front : Cull::back)) continue;
      if (area < 0) std::swap(p[1], p[2]);
      for (int i = 0; i < size_.width * size_.height; ++i) {
        const auto [y, x] = std::div(i, size_.width);
        const Point centre{x * 256 + 128, y * 256 + 128};
        if (!inside(p[0], p[1], centre) || !inside(p[1], p[2], centre) ||
            !inside(p[2], p[0], centre) || (draw.discards && (x + y + index) % 4 == 0)) {
          continue;
        }
        fragment(draw, front, {x, y}, corner(0).z, fragment_id(number, index));
      }
    }
  }

  Canvas canvas;

 private:
  using Point = Vec2<std::int64_t>;

  [[nodiscard]] Point snap(const Vec4f& clip) const {
    const auto along = [](float ndc, float half) { return std::lrint((ndc * half + half) * 256); };
    return {along(clip.x, to_float(size_.width) / 2), along(clip.y, to_float(size_.height) / 2)};
  }

  static std::int64_t edge(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  }

  static bool inside(Point a, Point b, Point p) {
    const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    return edge(a, b, p) >= (top_or_left ? 0 : 1);
  }

  void fragment(const TestDraw& draw, bool front, Vec2<int> at, float depth, std::uint32_t id) {
    const StencilState& s = front ? draw.state.front_stencil : draw.state.back_stencil;
    std::uint8_t& stencil = *canvas.stencil.texel(at.x, at.y);
    const bool stencil_pass =
        compares(s.compare, s.reference & s.compare_mask, stencil & s.compare_mask);
    const bool depth_pass =
        compares(draw.state.depth_compare, depth, stored<float>(canvas.depth, at.x, at.y));
    const StencilOp op = !stencil_pass ? s.fail : (depth_pass ? s.pass : s.depth_fail);
    stencil = (stencil_after(op, stencil, s.reference) & s.write_mask) | (stencil & ~s.write_mask);
    if (!stencil_pass || !depth_pass) return;
    if (draw.state.depth_write) canvas.depth.store(at.x, at.y, {depth, 0, 0, 0});
    if (draw.shading == Shading::in_order) id += 31 * stored<std::uint32_t>(canvas.id, at.x, at.y);
    if (draw.shading != Shading::none) std::memcpy(canvas.id.texel(at.x, at.y), &id, sizeof id);
  }

  Size size_;
};

DrawState random_state(Random& random) {
  const auto byte = [&] { return static_cast<std::uint8_t>(random.bits()); };
  const auto op = [&] { return StencilOp(random.below(8)); };
  const auto stencil = [&] {
    return StencilState{Compare(random.below(8)), op(), op(), op(), byte(), byte(), byte()};
  };
  DrawState state;
  state.cull = Cull(random.below(3));
  state.front_face = FrontFace(random.below(2));
  state.depth_compare = Compare(random.below(8));
  state.depth_write = random.below(4) > 0;
  // The plainer states have loops of their own.
  const int kind = random.below(3);
  if (kind == 0) {
    state.front_stencil = stencil();
    state.back_stencil = stencil();
  } else if (kind == 1) {
    state.front_stencil = state.back_stencil = {.pass = StencilOp::replace, .reference = byte()};
  }
  return state;
}

TestDraw random_draw(Random& random, Size size, int triangles) {
  TestDraw draw{{}, {}, {}, random_state(random), Shading(random.below(3)), random.below(4) == 0};
  for (int i = 0; i < triangles; ++i) {
    const Vec2f middle{random.between(-1, 1), random.between(-1, 1)};
    const float reach = exp2(random.between(-7, triangles > 100 ? -2 : 6));
    // Few depths make ties, and corners on half pixels put pixel centres on edges.
    const float depth = to_float(random.below(9)) / 8;
    const bool on_grid = random.below(2) == 0;
    const auto along = [&](float centre, int pixels) {
      const float x = centre + random.between(-reach, reach);
      return on_grid ? floor(x * to_float(pixels)) / to_float(pixels) : x;
    };
    const auto corner = [&] {
      return Vec4f{along(middle.x, size.width), along(middle.y, size.height), depth, 1};
    };
    draw.add({corner(), corner(), corner()});
  }
  return draw;
}

TEST(Raster, TilesGiveWhatDrawingInOrderGives) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Size size{1 + random.below(220), 1 + random.below(150)};
    std::vector<TestDraw> draws;
    InOrder expected(size);
    for (std::size_t number = 0; number < 12; ++number) {
      // One draw is longer than a chunk of the bins.
      draws.push_back(random_draw(random, size, seed % 10 == 0 && number == 9 ? 5000 : 25));
      expected.draw(draws.back(), number);
    }
    for (const Isa isa : available_isas()) {
      SCOPED_TRACE(fmt::format("seed {} on {}", seed, name_of(isa)));
      Canvas found(size);
      draw_on(found, draws, isa);
      EXPECT_EQ(hash_texels(found.depth), hash_texels(expected.canvas.depth));
      EXPECT_EQ(hash_texels(found.stencil), hash_texels(expected.canvas.stencil));
      EXPECT_EQ(hash_texels(found.id), hash_texels(expected.canvas.id));
    }
  }
}

TEST(Raster, RedrawingGivesWhatDrawingBackwardsOnEqualDepthsGives) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Size size{1 + random.below(220), 1 + random.below(150)};
    std::vector<TestDraw> draws(6);
    InOrder expected(size);
    for (std::size_t number = 0; number < draws.size(); ++number) {
      TestDraw& draw = draws[number] = random_draw(random, size, 25);
      draw.shading = Shading::last;
      const StencilState mark{.pass = StencilOp::replace, .reference = 1};
      draw.state = {draw.state.cull, draw.state.front_face, Compare::less, true, {}, mark, mark};
      // Half of the seeds have no two triangles at one depth.
      for (std::size_t i = 0; i < draw.positions.size() && seed % 2 == 0; ++i) {
        draw.positions[i].z = draw.positions[i].z / 2 + to_float(int(i / 3 + 25 * number)) / 4096;
      }
      expected.draw(draw, number);
    }
    expected.canvas.id = Image(Format::rgba8, size);
    for (std::size_t number = draws.size(); number-- > 0;) {
      TestDraw again = draws[number];
      again.state = equal_depth(again.state);
      expected.draw(again, number);
    }
    for (const Isa isa : available_isas()) {
      Canvas found(size);
      redraw_on(found, draws, isa);
      EXPECT_EQ(hash_texels(found.id), hash_texels(expected.canvas.id)) << seed << name_of(isa);
    }
  }
}

TEST(Raster, APixelsHistoryEndsWhereTheTilesDo) {
  std::set<Fate> fates;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Size size{1 + random.below(220), 1 + random.below(150)};
    std::vector<TestDraw> draws(12);
    for (TestDraw& draw : draws) draw = random_draw(random, size, 25);
    Canvas canvas(size);
    draw_on(canvas, draws, available_isas().back());
    for (int i = 0; i < 20; ++i) {
      const int x = i == 0 ? size.width - 1 : random.below(size.width);
      const int y = i == 0 ? size.height - 1 : random.below(size.height);
      DepthStencil last{to_bits(1.0F), 0};
      for (const Touch& touch : history_on(canvas, draws, {x, y}).touches) {
        fates.insert(touch.fate);
        last = touch.after;
      }
      EXPECT_EQ(last.depth, stored<Int>(canvas.depth, x, y)) << seed;
      EXPECT_EQ(last.stencil, *canvas.stencil.texel(x, y)) << seed;
    }
  }
  EXPECT_THAT(fates, testing::IsSupersetOf({Fate::culled, Fate::discarded, Fate::stencil_test,
                                            Fate::depth_test, Fate::passed}));
}

}  // namespace
}  // namespace assay::test
