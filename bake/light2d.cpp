// Each lane is a pixel, and takes its samples in order, so the width of a vector changes no bit.
#include "bake/light2d.hpp"

#include "core/lanes.hpp"
#include "core/math.hpp"

namespace assay {
inline namespace ASSAY_ISA {
namespace {

struct FieldSample {
  Lanes distance;
  Vec3<Lanes> emission;
};

ASSAY_INLINE Lanes primitive_distance(const Shape2d& shape, const Vec2<Lanes>& point) {
  const Vec2<Lanes> offset = point - as<Lanes>(shape.centre);
  if (shape.kind == ShapeKind::disc) return plane_length(offset) - shape.radius;
  const Lanes along = offset.x * shape.axis.x + offset.y * shape.axis.y;
  if (shape.kind == ShapeKind::half_plane) return along;
  // A capsule is a box with no height, and round corners.
  const Lanes across = offset.y * shape.axis.x - offset.x * shape.axis.y;
  const Vec2<Lanes> past{abs(along) - shape.reach.x, abs(across) - shape.reach.y};
  const Lanes zero = 0.0F;
  return plane_length(Vec2<Lanes>{max(past.x, zero), max(past.y, zero)}) +
         min(max(past.x, past.y), zero) - shape.radius;
}

FieldSample combined_field(const Shape2d& shape, const Vec2<Lanes>& point);

ASSAY_INLINE FieldSample field_at(const Shape2d& shape, const Vec2<Lanes>& point) {
  if (!shape.parts.empty()) return combined_field(shape, point);
  return {primitive_distance(shape, point), as<Lanes>(shape.emission)};
}

/// A surface emits what the shape that makes it does, but a cut emits as the shape that was cut.
FieldSample combined_field(const Shape2d& shape, const Vec2<Lanes>& point) {
  FieldSample all = field_at(shape.parts.front(), point);
  for (const Shape2d& part : std::span(shape.parts).subspan(1)) {
    const FieldSample own = field_at(part, point);
    if (shape.kind == ShapeKind::subtract) {
      all.distance = max(-own.distance, all.distance);
      continue;
    }
    const Mask takes =
        shape.kind == ShapeKind::unite ? own.distance < all.distance : own.distance > all.distance;
    all = {select(takes, own.distance, all.distance), select(takes, own.emission, all.emission)};
  }
  return all;
}

/// Each bit of the result depends on every bit of `x`.
Ints scrambled(Ints x) {
  x = (x ^ shift_in_zeros(x, 16)) * 0x7FEB352D;
  x = (x ^ shift_in_zeros(x, 15)) * static_cast<Int>(0x846CA68BU);
  return x ^ shift_in_zeros(x, 16);
}

Vec2<Lanes> ray_direction(const Light2d& scene, const Ints& pixel_key, int sample) {
  const Lanes random =
      to_float(shift_in_zeros(scrambled(pixel_key ^ scrambled(sample)), 8)) * 0x1p-24F;
  const Lanes stratum = to_float(sample) + (scene.sampling == Sampling2d::jittered ? random : 0.0F);
  const Lanes angle =
      2 * pi * (scene.sampling == Sampling2d::uniform ? random : stratum / to_float(scene.samples));
  return {cos(angle), sin(angle)};
}

/// Each step waits for the root in the one before, so this many rays take their steps in turn.
constexpr int rays_at_once = 4;

/// The sum of the light from `count` directions, added to `sum` in their order.
void add_rays(const Light2d& scene, const Shape2d& shapes, const Vec2<Lanes>& origin,
              const Ints& pixel_key, int first, int count, Vec3<Lanes>& sum) {
  struct March {
    Vec2<Lanes> direction;
    Lanes travelled;
    Mask going;
    Mask hit;
  };
  std::array<March, rays_at_once> rays;
  for (int i = 0; i < count; ++i) {
    rays[i] = {ray_direction(scene, pixel_key, first + i), 0.0F, uniform_mask(true),
               uniform_mask(false)};
  }
  unsigned unfinished = (1U << count) - 1;
  for (int step = 0; step < scene.max_steps && unfinished != 0; ++step) {
    for_each_bit(unfinished, [&](int i) {
      March& ray = rays[i];
      const Lanes distance = field_at(shapes, origin + ray.direction * ray.travelled).distance;
      const Mask arrived = ray.going & (distance < scene.epsilon);
      ray.hit = ray.hit | arrived;
      ray.going = ray.going & !arrived;
      ray.travelled = select(ray.going, ray.travelled + distance, ray.travelled);
      ray.going = ray.going & (ray.travelled < scene.max_distance);
      if (!any(ray.going)) unfinished &= ~(1U << i);
    });
  }
  for (const March& ray : std::span(rays).first(count)) {
    if (!any(ray.hit)) continue;
    const Vec3<Lanes> light = field_at(shapes, origin + ray.direction * ray.travelled).emission;
    sum = select(ray.hit, sum + light, sum);
  }
}

}  // namespace
}  // namespace ASSAY_ISA

template <>
Image trace_light2d<this_isa>(const Light2d& scene, const Workers& workers) {
  const Size size = scene.size;
  const Shape2d& shapes =
      scene.shapes.parts.size() == 1 ? scene.shapes.parts.front() : scene.shapes;
  Image image(Format::rgba32f, size);
  workers.for_each("light2d", size.height, [&](std::size_t row) ASSAY_FLATTEN {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < size.width; x += lane_count) {
      const Ints column = lane_indices() + x;
      const Vec2<Lanes> origin{to_float(column) / to_float(size.width),
                               to_float(y) / to_float(size.height)};
      const Ints key =
          scrambled((column + y * size.width) ^ scrambled(static_cast<Int>(~scene.seed)));
      Vec3<Lanes> sum = grey(Lanes(0.0F));
      for (int first = 0; first < scene.samples; first += rays_at_once) {
        add_rays(scene, shapes, origin, key, first, std::min(rays_at_once, scene.samples - first),
                 sum);
      }
      const auto mean = [&](const Lanes& total) {
        return to_bits(total / to_float(scene.samples));
      };
      store_records(image.texel(x, y), {mean(sum.x), mean(sum.y), mean(sum.z), to_bits(1.0F)});
    }
  });
  return image;
}

}  // namespace assay
