#pragma once

#include "materials/taa.hpp"
#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The last frame's colours as floats, inside a border that repeats the picture's sides.
class DecodedHistory {
 public:
  /// Fills the memory that the others read.
  static void decode(const StageContext& context);

  explicit DecodedHistory(const StageContext& context)
      : texels_(context.memory.decoded_history.data()), pitch_(pitch_of(context.frame.size)) {}

  template <Number T>
  [[nodiscard]] auto block(const T& x, const T& y) const {
    const PerLane<Int> corner =
        spill((to_int(Lanes(y)) + border) * pitch_ + to_int(Lanes(x)) + border);
    return [this, corner](int column, int row) {
      const Vec4f* const origin = texels_ + std::ptrdiff_t{row} * pitch_ + column;
      return as<T>(as_floats(load_records([&](int lane) { return origin + corner[lane]; })).xyz());
    };
  }

 private:
  static constexpr int border = 2;
  static int pitch_of(Size size) { return size.width + 2 * border; }

  const Vec4f* texels_;
  int pitch_;
};

/// Otherwise `taa.color` is a copy of `edge.color`.
inline bool uses_history(const StageContext& context) {
  return context.frame.history_weight != 0 &&
         context.memory.history.taa.size() == context.frame.size;
}

class TaaStage {
 public:
  template <class T>
  using Pixel = TaaPixel<T>;

  explicit TaaStage(const StageContext& context)
      : frame_(context.frame),
        profile_(context.profile),
        targets_(context.memory.targets),
        history_(context),
        nearer_(frame_.conventions.reversed_z ? -1.0F : 1.0F),
        down_(frame_.conventions.motion_y == MotionY::up ? -1.0F : 1.0F) {}

  [[nodiscard]] Pixel<Lanes> decode(int x, int y) const {
    const Vec2<Lanes> stored = stored_motion(x, y);
    return {to_ycocg(color_at(x, y)),
            load_floats(targets_.depth.texel(x, y)) * nearer_,
            {decode_motion(stored.x), decode_motion(stored.y) * down_}};
  }

  template <Number T>
  HalfWords span(int x, int y, const Neighbourhood<Pixel<T>>& around, Tracer<T>& trace) const {
    const Vec2<T> stored = as<T>(stored_motion(x, y));
    const TaaInput<T> input{around, as<T>(color_at(x, y)), as<T>(span_uv(x, y, frame_.size)),
                            T(to_float(load_bytes(targets_.category.texel(x, y)) >> 6))};
    trace("stored_rg", stored);
    trace("q", Vec2<T>{motion_root(stored.x), motion_root(stored.y)});
    trace("own_motion", around[4].motion);
    trace.detail("temporal", input.temporal);
    return pack_radiance("taa.color",
                         resolve_taa(frame_.history_weight, input, history_, frame_.size, trace),
                         profile_, trace);
  }

 private:
  [[nodiscard]] ASSAY_INLINE Vec3<Lanes> color_at(int x, int y) const {
    return load_rgba16f(targets_.edge.texel(x, y)).rgb();
  }

  [[nodiscard]] ASSAY_INLINE Vec2<Lanes> stored_motion(int x, int y) const {
    const Rgba<Lanes> texel = unpack_rgb10a2(load_words(targets_.motion.texel(x, y)), profile_);
    return {texel.r, texel.g};
  }

  const Frame& frame_;
  const Profile& profile_;
  const Targets& targets_;
  DecodedHistory history_;
  float nearer_;
  float down_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
