#pragma once

#include "materials/taa.hpp"
#include "pipeline/loops.hpp"

namespace assay {
inline namespace ASSAY_ISA {

/// The last frame's colours as floats, inside a border that repeats the picture's sides. Each row
/// is a line of red, one of green and one of blue.
class DecodedHistory {
 public:
  /// Fills the memory that the others read.
  static void decode(const StageContext& context);

  explicit DecodedHistory(const StageContext& context)
      : image_(context.memory.history.taa),
        floats_(context.memory.decoded_history.data()),
        pitch_(pitch_of(context.frame.size)) {}

  template <Number T>
  [[nodiscard]] auto block(const T& x, const T& y, Tracer<T>& trace) const {
    const Vec2<Ints> at{to_int(Lanes(x)), to_int(Lanes(y))};
    // For the checker: which texels are read is itself in doubt, so they could hold anything.
    const T doubt = select((x == T(Lanes(x))) & (y == T(Lanes(y))), T(0.0F), T(65504.0F));
    return [this, lines = Lines(floats_, pitch_, (at.y + border) * (3 * pitch_) + at.x + border),
            at, doubt, &trace](int column, int row) {
      const Rgba<Lanes> texel{lines.at(3 * row, column), lines.at(3 * row + 1, column),
                              lines.at(3 * row + 2, column), 1.0F};
      return each(as_read(texel, {image_, at.x + column, at.y + row}, trace).rgb(),
                  [&](const T& c) { return give_or_take(c, doubt); });
    };
  }

 private:
  static constexpr int border = 2;
  static int pitch_of(Size size) { return size.width + 2 * border + Image::row_alignment; }

  /// Four columns of twelve lines, from each lane's start.
  class Lines {
   public:
    Lines(const float* floats, int pitch, const Ints& start) {
      const PerLane<Int> starts = spill(start);
      // Neighbours that move together read neighbours, so nothing need be gathered.
      if (!any(!(start == lane_indices() + starts[0]))) {
        first_ = floats + starts[0];
        line_step_ = pitch;
        column_step_ = 1;
        return;
      }
      for (std::size_t line = 0; line < 12; ++line) {
        const auto columns =
            load_records([&](int lane) { return floats + line * pitch + starts[lane]; });
        for (std::size_t i = 0; i < 4; ++i) {
          store_words(&gathered_[(4 * line + i) * lane_count], columns[i]);
        }
      }
    }
    Lines(const Lines&) = delete;
    Lines& operator=(const Lines&) = delete;
    ~Lines() = default;

    [[nodiscard]] Lanes at(int line, int column) const {
      return load_floats(first_ + line * line_step_ + column * column_step_);
    }

   private:
    alignas(64) std::array<float, std::size_t{48} * lane_count> gathered_;
    const float* first_ = gathered_.data();
    std::ptrdiff_t line_step_ = std::ptrdiff_t{4} * lane_count;
    std::ptrdiff_t column_step_ = lane_count;
  };

  const Image& image_;
  const float* floats_;
  int pitch_;
};

class TaaStage {
 public:
  template <class T>
  using Pixel = TaaPixel<T>;

  explicit TaaStage(const StageContext& context)
      : frame_(context.frame),
        profile_(context.profile),
        targets_(context.memory.targets),
        color_(context.color_before(Stage::taa)),
        history_(context),
        nearer_(frame_.conventions.reversed_z ? -1.0F : 1.0F),
        down_(frame_.conventions.motion_y == MotionY::up ? -1.0F : 1.0F) {}

  template <Number T>
  Pixel<T> decode(int x, int y, Tracer<T>& trace) const {
    const Vec2<T> stored = stored_motion(x, y, trace);
    return {to_ycocg(read_halves(color_, x, y, trace).rgb()),
            read_depths(targets_.depth, x, y, trace) * nearer_,
            {decode_motion(stored.x), decode_motion(stored.y) * down_}};
  }

  template <Number T>
  HalfWords span(int x, int y, const auto& around, Tracer<T>& trace) const {
    const Vec2<T> stored = stored_motion(x, y, trace);
    const TaaInput<T> input{read_halves(color_, x, y, trace).rgb(), span_uv<T>(x, y, frame_.size),
                            read_field(targets_.category, x, y, 0xC0, 6, trace)};
    trace("stored_rg", stored);
    trace("q", Vec2<T>{motion_root(stored.x), motion_root(stored.y)});
    trace("own_motion", around[4].motion);
    trace.detail("temporal", input.temporal);
    return pack_radiance(
        "taa.color",
        resolve_taa(frame_.history_weight, input, around, history_, frame_.size, trace), profile_,
        trace);
  }

 private:
  template <Number T>
  ASSAY_INLINE Vec2<T> stored_motion(int x, int y, Tracer<T>& trace) const {
    const Image& image = targets_.motion;
    const Rgba<T> texel = as_read(unpack_rgb10a2(load_words(image.texel(x, y)), profile_),
                                  Texels::of_span(image, x, y), trace);
    return {texel.r, texel.g};
  }

  const Frame& frame_;
  const Profile& profile_;
  const Targets& targets_;
  const Image& color_;
  DecodedHistory history_;
  float nearer_;
  float down_;
};

}  // namespace ASSAY_ISA
}  // namespace assay
