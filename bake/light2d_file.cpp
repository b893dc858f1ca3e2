#include "bake/light2d_file.hpp"

#include "assets/key_reader.hpp"
#include "assets/overrides.hpp"
#include "core/limits.hpp"
#include "core/matrix.hpp"

namespace assay {
namespace {

constexpr Limits plane_range{-1e4F, 1e4F};
constexpr Limits length_range{0, 1e4F};

class ShapeReader {
 public:
  std::vector<Shape2d> read_all(const KeyValue& list, const Vec3f& emission) {
    std::vector<Shape2d> shapes;
    for (const KeyValue& json : elements_of(list)) shapes.push_back(read(json, emission));
    list.expect(!shapes.empty(), "an array of at least one shape");
    return shapes;
  }

 private:
  Shape2d read(const KeyValue& json, const Vec3f& outer_emission) {
    if (++count_ > limits::plane_shapes) {
      json.refuse(fmt::format("is past the limit of {} shapes", limits::plane_shapes));
    }
    Shape2d shape;
    shape.emission = outer_emission;
    KeyReader key(json);
    key.require({"type"});
    key("type", shape.kind);
    if (const std::optional<KeyValue> emission = key.find("emission");
        emission && emission->json().is_array()) {
      emission->read(shape.emission, radiance_range);
    } else if (emission) {
      emission->read(shape.emission.x, radiance_range);
      shape.emission = grey(shape.emission.x);
    }
    if (shape.kind >= ShapeKind::unite) {
      key.require({"shapes"});
      shape.parts = read_all(key.find("shapes").value(), shape.emission);
    } else {
      read_primitive(key, shape);
    }
    if (shape.axis.x == 0 && shape.axis.y == 0) json.refuse("has no direction");
    key.finish();
    return shape;
  }

  static Vec2f unit(const Vec2f& v) {
    const Vec3d direction = normalize(as<double>(Vec3f{v.x, v.y, 0}));
    return as<float>(Vec2<double>{direction.x, direction.y});
  }

  static void read_primitive(KeyReader& key, Shape2d& shape) {
    const auto needed = [&](const char* name) {
      Vec2f value{0, 0};
      key.require({name});
      key(name, value, std::string_view(name) == "size" ? length_range : plane_range);
      return value;
    };
    if (shape.kind == ShapeKind::half_plane) {
      shape.centre = needed("point");
      shape.axis = unit(needed("normal"));
      return;
    }
    if (shape.kind != ShapeKind::box) key.require({"radius"});
    key("radius", shape.radius, length_range);
    if (shape.kind == ShapeKind::capsule) {
      const Vec2f from = needed("from");
      const Vec2f way = needed("to") - from;
      shape.centre = from + way * 0.5F;
      shape.reach = {plane_length(way) / 2, 0};
      if (shape.reach.x > 0) shape.axis = unit(way);
      return;
    }
    shape.centre = needed("centre");
    if (shape.kind == ShapeKind::disc) return;
    const Vec2f half = needed("size") * 0.5F;
    shape.radius = min(shape.radius, min(half.x, half.y));
    shape.reach = half - Vec2f{shape.radius, shape.radius};
    float angle = 0;
    key("angle", angle, Limits{-360, 360});
    const auto [sine, cosine] = as<float>(sin_cos_degrees(static_cast<double>(angle)));
    shape.axis = {cosine, sine};
  }

  std::size_t count_ = 0;
};

}  // namespace

Light2d read_light2d(const std::filesystem::path& path, std::span<const std::string> overrides) {
  Loader loader([](const std::string& /*warning*/) {});
  const std::string text = loader.read(path);
  return within(path, [&] {
    Json json = parse_json(text);
    apply_overrides(json, overrides);
    const ReadContext context{loader, {}, ""};
    KeyReader key({json, context});
    Light2d scene;
    if (const std::optional<KeyValue> version = key.find("version")) version->require_version(1);
    std::array sides{scene.size.width, scene.size.height};
    key("size", sides, Limits{1, limits::image_side});
    scene.size = within("/size", [&] { return checked_size(sides[0], sides[1]); });
    key("samples", scene.samples, Limits{1, 65536});
    key("sampling", scene.sampling);
    key("max_steps", scene.max_steps, Limits{1, 100'000});
    key("max_distance", scene.max_distance, Limits{1e-6F, 1e4F});
    key("epsilon", scene.epsilon, Limits{1e-7F, 1});
    key("seed", scene.seed);
    const std::optional<KeyValue> shapes = key.find("shapes");
    key.finish();
    if (!shapes) fail("has no \"shapes\"");
    scene.shapes.parts = ShapeReader().read_all(*shapes, {0, 0, 0});
    return scene;
  });
}

}  // namespace assay
