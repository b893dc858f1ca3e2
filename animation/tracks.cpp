#include "animation/tracks.hpp"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

/// Where a parameter's numbers are.
using NumberPlace = std::variant<int*, float*, Vec2f*, Vec3f*, Vec4f*, Rgba<float>*>;

/// The `key` that lists a struct's numbers by path, and its maps.
class Lister {
 public:
  std::map<std::string, NumberPlace, std::less<>> numbers;
  std::map<std::string, TextureSlot*, std::less<>> maps;

  static void require(std::initializer_list<const char*> /*names*/) {}

  template <class Value, class... Details>
  void operator()(std::string_view name, Value& value, Details... details) {
    const std::size_t outer = path_.size();
    path_.append("/").append(name);
    add(value, details...);
    path_.resize(outer);
  }

  template <class Value, class... Details>
  void add(Value& value, [[maybe_unused]] Details... details) {
    if constexpr (std::is_constructible_v<NumberPlace, Value*>) {
      numbers.emplace(path_, &value);
    } else if constexpr (std::is_same_v<Value, TextureSlot>) {
      if (!(details.table || ...)) maps.emplace(path_, &value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return;
    } else if constexpr (std::is_same_v<Value, Material>) {
      std::visit([this](auto& kind) { this->add(kind); }, value);
    } else if constexpr (requires { value.has_value(); }) {
      if (value) add(*value, details...);
    } else if constexpr (requires { value.size(); }) {
      for (std::size_t i = 0; i < value.size(); ++i) {
        (*this)(std::to_string(i), value[i], details...);
      }
    } else if constexpr (std::is_class_v<Value>) {
      value.declare(*this);
    }
  }

 private:
  std::string path_;
};

template <class Parameters>
Lister list(Parameters& parameters) {
  Lister lister;
  lister.add(parameters);
  return lister;
}

template <class Parameters>
Parameters evaluate(const Animated<Parameters>& animated, float frame) {
  Parameters parameters = animated.value;
  if (animated.tracks.empty()) return parameters;
  const Lister lister = list(parameters);
  for (const Track& track : animated.tracks) {
    const std::array<float, 4> value = track_value(track, frame);
    std::visit(
        [&]<class Value>(Value* place) {
          if constexpr (std::is_same_v<Value, int>) {
            *place = to_int(value[0]);
          } else {
            std::memcpy(place, value.data(), sizeof(Value));
          }
        },
        lister.numbers.at(track.path));
  }
  return parameters;
}

}  // namespace

std::array<float, 4> track_value(const Track& track, float frame) {
  const auto next = std::ranges::upper_bound(track.keys, frame, {}, &Track::Key::frame);
  if (next == track.keys.begin()) return next->value;
  const Track::Key& last = *(next - 1);
  if (next == track.keys.end() || track.easing == Easing::step) return last.value;
  float share = (frame - last.frame) / (next->frame - last.frame);
  if (track.easing == Easing::smooth) share = smooth_step(0, 1, share);
  std::array<float, 4> value{};
  std::ranges::transform(last.value, next->value, value.begin(),
                         [&](float from, float to) { return lerp(from, to, share); });
  return value;
}

Settings at_frame(const Animated<Settings>& animated, float frame) {
  return evaluate(animated, frame);
}
Placement at_frame(const Animated<Placement>& animated, float frame) {
  return evaluate(animated, frame);
}
Material at_frame(const Animated<Material>& animated, float frame) {
  return evaluate(animated, frame);
}

Vec3f* find_color(Material& material, std::string_view path) {
  const Lister lister = list(material);
  const auto found = lister.numbers.find(path);
  return found == lister.numbers.end() ? nullptr : std::get<Vec3f*>(found->second);
}

void for_each_map(Material& material, const std::function<void(TextureSlot&)>& visit) {
  for (const auto& [path, slot] : list(material).maps) {
    if (*slot) visit(*slot);
  }
}

TextureSlot* find_map(Material& material, std::string_view path) {
  const Lister lister = list(material);
  const auto found = lister.maps.find(path);
  return found == lister.maps.end() ? nullptr : found->second;
}

}  // namespace assay
