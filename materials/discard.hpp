// The two ways in which an opaque surface drops fragments: dither fade and the alpha test.
#pragma once

#include "materials/surface.hpp"

namespace assay {

inline bool dithers(const Common& material) { return material.fade < 0.95F; }
inline bool tests_alpha(const Common& material) { return material.alpha_mode == AlphaMode::mask; }

template <Number T>
MaskOf<T> survives_dither(float fade, const Vec2<T>& pixel, Tracer<T>& trace) {
  constexpr std::array<std::array<float, 4>, 4> matrix{
      {{1, 13, 4, 16}, {9, 5, 12, 8}, {3, 15, 2, 14}, {11, 7, 10, 6}}};
  const auto pick = [](const T& coordinate, auto entry) {
    const T cell = coordinate - 4.0F * floor(coordinate * 0.25F);
    return select(cell < 1.5F, select(cell < 0.5F, entry(0), entry(1)),
                  select(cell < 2.5F, entry(2), entry(3)));
  };
  const T m = pick(pixel.y, [&](int row) {
    return pick(pixel.x, [&](int column) { return T(matrix[row][column]); });
  });
  const T dither = 17.0F * T(fade) - m - 0.01F;
  trace("fade", T(fade));
  trace("m", m);
  trace("dither", dither);
  return !trace.branch("dither_discard", dither < 0.0F);
}

template <Number T>
MaskOf<T> survives_alpha_test(const Common& material, const Fragment<T>& fragment,
                              const Uniforms& uniforms, Tracer<T>& trace) {
  const T alpha = bare_color(material, fragment, uniforms, trace).a;
  trace("alpha", alpha);
  trace("alpha_cutoff", T(material.alpha_cutoff));
  return trace.branch("alpha_test", alpha >= material.alpha_cutoff);
}

}  // namespace assay
