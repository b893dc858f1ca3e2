#include "tests/raster/canvas.hpp"

#include "raster/rasterizer.hpp"
#ifdef ASSAY_ISA_IS_SCALAR
#include "raster/pixel_history.hpp"
#endif

namespace assay::test {
namespace {

class NoteTaker final : public Program {
 public:
  NoteTaker(Canvas& canvas, std::span<const TestDraw> draws) : canvas_(canvas), draws_(draws) {}

  void open(Tile& tile) const override {
    for (Plane& plane : tile.planes) plane.fill(0);
  }

  [[nodiscard]] Mask survivors(const Fragments& fragments, assay::Tally& /*tally*/) const override {
    return ((fragments.x + fragments.y + fragments.triangle) & 3) > 0;
  }

  void shade(const Fragments& fragments, Tile& tile) const override {
    const TestDraw& draw = draws_[fragments.draw];
    const Ints below = fragments.read(tile.planes[0]) * (draw.shading == Shading::last ? 0 : 31);
    const Vec4<Lanes> varying = fragments.interpolate(draw.varyings);
    fragments.write(tile.planes[0], below + fragments.triangle + fragment_id(fragments.draw, 0));
    fragments.write(tile.planes[1], to_bits(varying.x));
    fragments.write(tile.planes[2], to_bits(varying.y));
    fragments.write(tile.planes[3], to_bits(ddx(varying.x, Derivatives::fine)));
    fragments.write(tile.planes[4], to_bits(ddy(varying.x, Derivatives::fine)));
  }

  void close(const Tile& tile) const override {
    tile.store(tile.planes[0], canvas_.id);
    tile.store(tile.planes[1], tile.planes[2], canvas_.varying);
    tile.store(tile.planes[3], tile.planes[4], canvas_.slope);
  }

 private:
  Canvas& canvas_;
  std::span<const TestDraw> draws_;
};

std::vector<RasterDraw> raster_draws(std::span<const TestDraw> draws) {
  std::vector<RasterDraw> list;
  for (const TestDraw& draw : draws) {
    list.push_back({draw.positions, draw.triangles, draw.state, draw.shading, draw.discards});
  }
  return list;
}

Pass pass_on(Canvas& canvas, std::span<const RasterDraw> draws, const Profile& profile) {
  return {{0, 0, canvas.depth.size()}, &canvas.depth, &canvas.stencil, 1.0F, draws, profile};
}

}  // namespace

template <>
void draw_on<this_isa>(Canvas& canvas, std::span<const TestDraw> draws, const Profile& profile,
                       const Workers& workers) {
  Bins bins;
  rasterize(pass_on(canvas, raster_draws(draws), profile), NoteTaker(canvas, draws), bins, workers);
}

template <>
void redraw_on<this_isa>(Canvas& canvas, std::span<const TestDraw> draws) {
  const Workers workers(3);
  Bins bins;
  std::vector<RasterDraw> list = raster_draws(draws);
  Pass pass = pass_on(canvas, list, neutral_profile);
  pass.redrawn = true;
  Canvas first(canvas.depth.size());
  rasterize(pass, NoteTaker(first, draws), bins, workers);
  for (RasterDraw& draw : list) draw.state = equal_depth(draw.state);
  pass.clear_depth.reset();
  redraw(pass, NoteTaker(canvas, draws), bins, workers);
}

#ifdef ASSAY_ISA_IS_SCALAR
void redraw_on(Canvas& canvas, std::span<const TestDraw> draws, Isa isa) {
  with_isa(isa, [&](auto tag) { redraw_on<tag()>(canvas, draws); });
}

void draw_on(Canvas& canvas, std::span<const TestDraw> draws, Isa isa, const Profile& profile) {
  with_isa(isa, [&](auto tag) { draw_on<tag()>(canvas, draws, profile, Workers(3)); });
}

PixelHistory history_on(Canvas& canvas, std::span<const TestDraw> draws, Vec2<int> pixel) {
  return pixel_history(pass_on(canvas, raster_draws(draws), neutral_profile),
                       NoteTaker(canvas, draws), pixel, Workers(1));
}
#endif

}  // namespace assay::test
