#include "materials/taa.hpp"

#include "pipeline/neighbourhoods.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

/// The last frame's colours as floats, inside a border that repeats the picture's sides.
class DecodedHistory {
 public:
  explicit DecodedHistory(const StageContext& context)
      : texels_(context.memory.decoded_history), pitch_(context.frame.size.width + 2 * border) {
    const Size size = context.frame.size;
    texels_.resize(static_cast<std::size_t>(pitch_) * (size.height + 2 * border));
    for_each_band(context, [&](int top, int bottom) {
      for (int y = top == 0 ? -border : top; y < (bottom == size.height ? bottom + border : bottom);
           ++y) {
        const std::span<Vec4f> row(&texels_[static_cast<std::size_t>(y + border) * pitch_], pitch_);
        const std::span<Vec4f> inside = row.subspan(border, size.width);
        for (int x = 0; x < size.width; x += lane_count) {
          const std::uint8_t* const from =
              context.memory.history.taa.texel(x, std::clamp(y, 0, size.height - 1));
          store_points(inside, x, load_rgba16f(from).rgb());
        }
        std::ranges::fill(row.first(border), inside.front());
        std::ranges::fill(row.last(border), inside.back());
      }
    });
  }

  [[nodiscard]] auto block(const Lanes& x, const Lanes& y) const {
    const PerLane<Int> corner = spill((to_int(y) + border) * pitch_ + to_int(x) + border);
    return [this, corner](int column, int row) {
      const Vec4f* const origin = texels_.data() + std::ptrdiff_t{row} * pitch_ + column;
      return as_floats(load_records([&](int lane) { return origin + corner[lane]; })).xyz();
    };
  }

 private:
  static constexpr int border = 2;

  std::vector<Vec4f>& texels_;
  int pitch_;
};

}  // namespace

void run_taa(const StageContext& context) {
  const Frame& frame = context.frame;
  Targets& targets = context.memory.targets;
  if (frame.history_weight == 0 || context.memory.history.taa.size() != frame.size) {
    return copy_image(context, targets.edge, targets.taa);
  }
  const DecodedHistory history(context);
  const float nearer = frame.conventions.reversed_z ? -1.0F : 1.0F;
  const float down = frame.conventions.motion_y == MotionY::up ? -1.0F : 1.0F;
  for_each_neighbourhood<TaaPixel<Lanes>>(
      context,
      [&](int x, int y) {
        const Rgba<Lanes> stored = unpack_rgb10a2(load_words(targets.motion.texel(x, y)));
        return TaaPixel<Lanes>{to_ycocg(load_rgba16f(targets.edge.texel(x, y)).rgb()),
                               load_floats(targets.depth.texel(x, y)) * nearer,
                               {decode_motion(stored.r), decode_motion(stored.g) * down}};
      },
      [&](int x, int y, const Neighbourhood<TaaPixel<Lanes>>& around) {
        const TaaInput<Lanes> input{around, load_rgba16f(targets.edge.texel(x, y)).rgb(),
                                    span_uv(x, y, frame.size),
                                    to_float(load_bytes(targets.category.texel(x, y)) >> 6)};
        Tracer<Lanes> trace;
        store_radiance(targets.taa.texel(x, y),
                       resolve_taa(frame.history_weight, input, history, frame.size, trace));
      });
}

}  // namespace ASSAY_ISA
}  // namespace assay
