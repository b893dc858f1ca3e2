// What a screen stage can read, around `lane_count` pixels of one row.
// docs/extending.md lists the calls.
#pragma once

#include <cstring>

#include "core/error.hpp"
#include "core/names.hpp"
#include "materials/motion.hpp"
#include "materials/screen_stage.hpp"
#include "pipeline/loops.hpp"

namespace assay {

struct Range;

inline namespace ASSAY_ISA {

/// What is the same for every span of a stage.
struct ScreenSetting {
  StageContext context;
  Stage stage;
  Uniforms uniforms = frame_uniforms(context.frame, context.profile);
  const SrgbTables& srgb = srgb_tables(context.profile);
  /// By name, as each ISA's code has its own copy of `all_targets`.
  std::size_t color =
      std::ranges::find(all_target_names, color_before(context.frame.stages, stage).name) -
      all_target_names.begin();
  bool has_history = uses_history(context);
};

/// Offsets are whole pixels, right and down. Past the screen's sides, its last pixels repeat.
template <Number T>
class Screen {
 public:
  Screen(const ScreenSetting& setting, int x, int y, Tracer<T>& trace)
      : setting_(setting), frame_(setting.context.frame), x_(x), y_(y), trace_(trace) {}

  [[nodiscard]] Size size() const { return frame_.size; }
  [[nodiscard]] const Uniforms& uniforms() const { return setting_.uniforms; }
  [[nodiscard]] const Lighting& lighting() const { return frame_.lighting; }
  [[nodiscard]] const Camera& camera() const { return frame_.camera; }
  [[nodiscard]] Vec2<T> uv() const { return span_uv<T>(x_, y_, size()); }
  [[nodiscard]] Vec2<T> pixel() const {
    return {T(to_float(lane_indices() + x_)), T(to_float(y_))};
  }

  /// What the stage before has left.
  [[nodiscard]] Vec3<T> color(int dx = 0, int dy = 0) const {
    return read(setting_.color, dx, dy, load_halves).rgb();
  }
  [[nodiscard]] Vec3<T> color_at(const Vec2<T>& at) const {
    return bilinear(input(setting_.color), at);
  }

  /// 0 where there is no history, and `history_at` then gives this frame's colour.
  [[nodiscard]] float history_weight() const {
    return setting_.has_history ? frame_.history_weight : 0;
  }
  /// The frame before's `taa.color`.
  [[nodiscard]] Vec3<T> history_at(const Vec2<T>& at) const {
    if (!setting_.has_history) return color_at(at);
    trace_("history_position", in_texels(at));
    return bilinear(setting_.context.memory.history.taa, at);
  }

  [[nodiscard]] T depth(int dx = 0, int dy = 0) const {
    return read(index<&Targets::depth>, dx, dy,
                [](const std::uint8_t* from) {
                  return Rgba<Lanes>{load_floats(from), 0.0F, 0.0F, 1.0F};
                })
        .r;
  }
  /// Less is nearer, whichever way depth runs.
  [[nodiscard]] T distance(int dx = 0, int dy = 0) const {
    return frame_.conventions.reversed_z ? -depth(dx, dy) : depth(dx, dy);
  }
  /// From the camera, along the world's axes.
  [[nodiscard]] Vec3<T> relative() const { return unproject(frame_.camera, uv(), depth()); }
  /// In the world.
  [[nodiscard]] Vec3<T> position() const { return relative() + as<T>(frame_.camera.position); }
  /// As `gbuffer.id` has it, and -1 for none.
  [[nodiscard]] T object(int dx = 0, int dy = 0) const {
    return read(index<&Targets::id>, dx, dy,
                [](const std::uint8_t* from) {
                  const Ints objects = unzip(load_words(from), load_words(from + sizeof(Ints)))[0];
                  return Rgba<Lanes>{to_float(objects), 0.0F, 0.0F, 1.0F};
                })
        .r;
  }
  [[nodiscard]] Vec3<T> normal(int dx = 0, int dy = 0) const {
    return ten_bits(index<&Targets::normal>, dx, dy).rgb() * 2.0F - grey(T(1.0F));
  }
  /// This frame's UV less the last one's.
  [[nodiscard]] Vec2<T> motion(int dx = 0, int dy = 0) const {
    const Rgba<T> stored = ten_bits(index<&Targets::motion>, dx, dy);
    const T y = decode_motion(stored.g);
    return {decode_motion(stored.r), frame_.conventions.motion_y == MotionY::up ? -y : y};
  }
  [[nodiscard]] Rgba<T> albedo(int dx = 0, int dy = 0) const {
    return srgb(index<&Targets::albedo>, dx, dy);
  }
  [[nodiscard]] Rgba<T> aux(int dx = 0, int dy = 0) const {
    return srgb(index<&Targets::aux>, dx, dy);
  }
  [[nodiscard]] T scalar(int dx = 0, int dy = 0) const {
    return read(
               index<&Targets::scalar>, dx, dy,
               [&](const std::uint8_t* from) {
                 return Rgba<Lanes>{decode_unorm<8>(load_bytes(from), profile()), 0.0F, 0.0F, 1.0F};
               })
        .r;
  }

  /// These give the bits of `mask`, as a whole number.
  [[nodiscard]] T stencil(int mask, int dx = 0, int dy = 0) const {
    return field(index<&Targets::stencil>, mask, dx, dy);
  }
  [[nodiscard]] T category(int mask, int dx = 0, int dy = 0) const {
    return field(index<&Targets::category>, mask, dx, dy);
  }
  [[nodiscard]] T flags(int mask, int dx = 0, int dy = 0) const {
    return field(
        setting_.stage > Stage::effects ? index<&Targets::effects_flags> : index<&Targets::flags>,
        mask, dx, dy);
  }

  /// The share of the sun that reaches a point, by the cascades.
  [[nodiscard]] T sunlight(const Vec3<T>& point, const Vec3<T>& facing) const {
    input(index<&Targets::scene_shadow>);
    return scene_sunlight(setting_.context.shadow_maps(), point, facing, profile(), trace_);
  }

  [[nodiscard]] TargetBits targets_read() const { return read_; }

 private:
  template <Image Targets::*Member>
  static constexpr std::size_t index =
      std::ranges::find(all_targets, Member, &TargetInfo::image) - all_targets.begin();

  /// A function that must be inlined cannot be passed by its address.
  static constexpr auto load_halves = [](const std::uint8_t* from) { return load_rgba16f(from); };

  [[nodiscard]] const Profile& profile() const { return setting_.context.profile; }

  const Image& input(std::size_t target) const {
    const TargetInfo& info = all_targets[target];
    if (info.stage >= setting_.stage) {
      fail("the stage \"{}\" reads {}, which is not made yet", name_of(setting_.stage), info.name);
    }
    read_ |= TargetBits{1} << target;
    return setting_.context.memory.targets.*info.image;
  }

  /// `load` takes `lane_count` texels that follow one another.
  template <class Load>
  [[nodiscard]] static auto gather(const Texels& at, Load load) {
    const Image& image = at.image;
    const std::size_t bytes = texel_bytes(image.format());
    const PerLane<Int> x = spill(at.x);
    const PerLane<Int> y = spill(at.y);
    std::array<std::uint8_t, std::size_t{8} * lane_count> texels{};
    for (int lane = 0; lane < lane_count; ++lane) {
      const std::uint8_t* const from = image.texel(std::clamp(x[lane], 0, image.size().width - 1),
                                                   std::clamp(y[lane], 0, image.size().height - 1));
      // A size that the compiler knows is one move.
      bytes == 8 ? std::memcpy(&texels[lane * bytes], from, 8)
                 : std::memcpy(&texels[lane * bytes], from, bytes);
    }
    return load(texels.data());
  }

  template <class Load>
  [[nodiscard]] auto read(std::size_t target, int dx, int dy, Load load) const {
    const Image& image = input(target);
    const int x = x_ + dx;
    const int y = std::clamp(y_ + dy, 0, size().height - 1);
    const Texels at = Texels::of_span(image, x, y);
    const bool inside = x >= 0 && x + lane_count <= size().width;
    return as_read(inside ? load(image.texel(x, y)) : gather(at, load), at, trace_);
  }

  [[nodiscard]] Rgba<T> ten_bits(std::size_t target, int dx, int dy) const {
    return read(target, dx, dy, [&](const std::uint8_t* from) {
      return unpack_rgb10a2(load_words(from), profile());
    });
  }

  [[nodiscard]] Rgba<T> srgb(std::size_t target, int dx, int dy) const {
    return read(target, dx, dy, [&](const std::uint8_t* from) {
      return unpack_rgba8_srgb(load_words(from), setting_.srgb, profile());
    });
  }

  [[nodiscard]] T field(std::size_t target, int mask, int dx, int dy) const {
    return read(target, dx, dy, [&](const std::uint8_t* from) { return load_bytes(from) & mask; });
  }

  /// From the first pixel's centre.
  [[nodiscard]] Vec2<T> in_texels(const Vec2<T>& at) const {
    const auto along = [](const T& share, float side) {
      return clamp(share * side - 0.5F, 0, side - 1);
    };
    return {along(at.x, to_float(size().width)), along(at.y, to_float(size().height))};
  }

  [[nodiscard]] Vec3<T> texel(const Image& image, const Ints& x, const Ints& y) const {
    const Texels at{image, x, y};
    return as_read(gather(at, load_halves), at, trace_).rgb();
  }

  [[nodiscard]] Vec3<T> bilinear(const Image& image, const Vec2<T>& uv) const {
    const Vec2<T> at = in_texels(uv);
    if constexpr (std::is_same_v<T, Range>) {
      return bound_bilinear(image, at);
    } else {
      const Vec2<T> corner{floor(at.x), floor(at.y)};
      const Ints x = to_int(Lanes(corner.x));
      const Ints y = to_int(Lanes(corner.y));
      const auto row = [&](int down) {
        return lerp(texel(image, x, y + down), texel(image, x + 1, y + down), at.x - corner.x);
      };
      return lerp(row(0), row(1), at.y - corner.y);
    }
  }

  /// A device may read on either side of the nearest texel, and through its own filter, whose
  /// errors core/range_sampler.cpp explains.
  [[nodiscard]] Vec3<T> bound_bilinear(const Image& image, const Vec2<T>& at) const {
    const Leeway& leeway = profile().leeway;
    const T step =
        leeway.measured ? 0x1p-8F : leeway.rounding / to_float(1 << leeway.subtexel_bits);
    const Vec2<Lanes> nearest{floor(Lanes(at.x) + 0.5F), floor(Lanes(at.y) + 0.5F)};
    const Vec2<T> offset{give_or_take(at.x - T(nearest.x), step),
                         give_or_take(at.y - T(nearest.y), step)};
    const auto blend = [](const T& t, auto tap) {
      const Vec3<T> middle = tap(0);
      return select(t >= 0.0F, lerp(middle, tap(1), max(t, T(0.0F))),
                    lerp(middle, tap(-1), max(-t, T(0.0F))));
    };
    Vec3<T> greatest = grey(T(0.0F));
    const Vec3<T> blended = blend(offset.y, [&](int down) {
      return blend(offset.x, [&](int across) {
        const Vec3<T> c = texel(image, to_int(nearest.x) + across, to_int(nearest.y) + down);
        greatest = {max(greatest.x, c.x), max(greatest.y, c.y), max(greatest.z, c.z)};
        return c;
      });
    });
    const T doubt = select(max(abs(offset.x), abs(offset.y)) <= 1.0F, T(0x1p-24F), T(65504.0F));
    const auto widen = [&](const T& value, const T& most) {
      return give_or_take(value, most * (0x1p-10F + 3 * 0.51F / 256) + doubt);
    };
    return {widen(blended.x, greatest.x), widen(blended.y, greatest.y),
            widen(blended.z, greatest.z)};
  }

  const ScreenSetting& setting_;
  const Frame& frame_;
  int x_;
  int y_;
  Tracer<T>& trace_;
  mutable TargetBits read_ = 0;
};

}  // namespace ASSAY_ISA
}  // namespace assay
