// The keys that set up deformers and simulations. docs/deformers.md explains each.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "materials/vertex_textures.hpp"

namespace assay {

struct Playback {
  std::string file;
  /// Seconds into the clip at frame 0.
  float start = 0;
  float speed = 1;
  bool loop = true;

  void declare(auto& key) {
    key.require({"file"});
    key("file", file);
    key("start", start, any_number);
    key("speed", speed, Limits{-1000, 1000});
    key("loop", loop);
  }
};

struct VatPlayback {
  std::vector<Playback> clips;
  /// The share of the second clip.
  float blend = 0;

  void declare(auto& key) {
    key.require({"clips"});
    key("clips", clips);
    key("blend", blend, unit_range);
  }
};

enum class CaptureMode { deltas, fitted };

constexpr std::array<std::string_view, 2> names_of(CaptureMode /*unused*/) {
  return {"deltas", "fitted"};
}

struct CapturePlayback : Playback {
  float weight = 1;
  CaptureMode play = CaptureMode::deltas;
  float fitted_scale = 1;
  /// The material that takes the clip's albedo. By default, all of the object's.
  std::string albedo_material;

  void declare(auto& key) {
    Playback::declare(key);
    key("weight", weight, unit_range);
    key("play", play);
    key("fitted_scale", fitted_scale, Limits{0, 100});
    key("albedo_material", albedo_material);
  }
};

struct Jaw {
  /// By default, the whole object.
  std::string bone;
  float forward = 0;

  void declare(auto& key) {
    key("bone", bone);
    key("forward", forward, any_number);
  }
};

enum class SwayAmplitude { height, color };

constexpr std::array<std::string_view, 2> names_of(SwayAmplitude /*unused*/) {
  return {"height", "color"};
}

/// Amounts are for a wind of strength 1. Frequencies are in hertz.
struct Sway {
  SwayAmplitude amplitude = SwayAmplitude::height;
  float height = 1;
  /// Degrees.
  float bend = 10;
  float bend_frequency = 0.4F;
  /// Metres.
  float flutter = 0.02F;
  float flutter_frequency = 3;
  /// The materials that flutter. By default, all.
  std::optional<std::vector<std::string>> leaves;

  void declare(auto& key) {
    key("amplitude", amplitude);
    key("height", height, Limits{1e-6F, 1e9F});
    key("bend", bend, Limits{0, 90});
    key("bend_frequency", bend_frequency, Limits{0, 1000});
    key("flutter", flutter, not_negative);
    key("flutter_frequency", flutter_frequency, Limits{0, 1000});
    key("leaves", leaves);
  }
};

/// What vegetation sways in.
struct Wind {
  Vec3f direction{1, 0, 0};
  float strength = 1;

  void declare(auto& key) {
    key("direction", direction, any_number);
    key("strength", strength, Limits{0, 100});
  }
};

/// Values at even steps from a chain's root to its tip. A file may give one number.
struct Curve {
  std::vector<float> values;
};

/// A sphere, or with a `tail` a capsule, in a bone's own space.
struct ColliderKeys {
  std::string bone;
  Vec3f offset{0, 0, 0};
  std::optional<Vec3f> tail;
  float radius = 0;

  void declare(auto& key) {
    key.require({"bone", "radius"});
    key("bone", bone);
    key("offset", offset, any_number);
    key("tail", tail, any_number);
    key("radius", radius, not_negative);
  }
};

/// A sine along `direction`. Each chain draws its amplitude and frequency from these ranges.
struct RandomForce {
  Vec3f direction{1, 0, 0};
  Vec2f amplitude{0, 0};
  Vec2f frequency{0.5F, 1};

  void declare(auto& key) {
    key("direction", direction, any_number);
    key("amplitude", amplitude, Limits{0, 1e4F});
    key("frequency", frequency, Limits{0, 30});
  }
};

/// Forces are in metres a second squared.
struct DynamicBones {
  std::vector<std::string> roots;
  Curve damping{{0.1F}};
  Curve elasticity{{0.05F}};
  Curve stiffness{{0.1F}};
  Curve inertia{{1}};
  Curve radius{{0}};
  /// Where a bone with no children ends, in its own space.
  std::optional<Vec3f> tip;
  Vec3f force{0, 0, 0};
  RandomForce random_force;
  /// The force along x for 1 in the wind field.
  float wind = 0;
  std::vector<ColliderKeys> colliders;

  void declare(auto& key) {
    key.require({"roots"});
    key("roots", roots);
    key("damping", damping, unit_range);
    key("elasticity", elasticity, unit_range);
    key("stiffness", stiffness, unit_range);
    key("inertia", inertia, unit_range);
    key("radius", radius, not_negative);
    key("tip", tip, any_number);
    key("force", force, Limits{-1e4F, 1e4F});
    key("random_force", random_force);
    key("wind", wind, Limits{-1e4F, 1e4F});
    key("colliders", colliders);
  }
};

/// Turns about its own y. Torques are for angles in radians.
struct Card {
  /// By default, the whole object.
  std::string bone;
  /// Degrees from facing the camera, at frame 0.
  float angle = 0;
  float inertia = 1;
  float drag = 2;
  float spring = 12;
  float stiffening = 0.5F;
  float wind = 10;

  void declare(auto& key) {
    key("bone", bone);
    key("angle", angle, Limits{-3600, 3600});
    key("inertia", inertia, Limits{1e-3F, 1e4F});
    key("drag", drag, Limits{0, 1e4F});
    key("spring", spring, Limits{0, 1e4F});
    key("stiffening", stiffening, Limits{0, 100});
    key("wind", wind, Limits{-1e4F, 1e4F});
  }
};

/// Times are in seconds.
struct Entry {
  /// Where it waits, measured from its place.
  Vec3f from{0, 1, 0};
  float start = 0;
  float duration = 0.6F;
  /// It starts this much later for each earlier object that has an entry.
  float stagger = 0.08F;
  float overshoot = 0;

  void declare(auto& key) {
    key("from", from, any_number);
    key("start", start, any_number);
    key("duration", duration, Limits{1e-3F, 1e6F});
    key("stagger", stagger, not_negative);
    key("overshoot", overshoot, Limits{0, 10});
  }
};

/// A pointer's stroke along x. Each end is a time in seconds and a place.
struct Swipe {
  Vec2f from{0, 0};
  Vec2f to{0, 0};
  float factor = 0.1F;

  void declare(auto& key) {
    key.require({"from", "to"});
    key("from", from, any_number);
    key("to", to, any_number);
    key("factor", factor, Limits{0, 100});
  }
};

struct WindField {
  /// The world's x at its two ends.
  Vec2f extent{-1, 1};
  /// The shares of a cell's value that stay in it and that are lost, at each step.
  float inertia = 0.8F;
  float decay = 0.01F;
  /// Each end starts one gust in each interval of this many seconds.
  float gust_interval = 3;
  float gust_duration = 0.5F;
  Vec2f gust_strength{0.3F, 1};
  std::vector<Swipe> swipes;

  void declare(auto& key) {
    key("extent", extent, any_number);
    key("inertia", inertia, unit_range);
    key("decay", decay, unit_range);
    key("gust_interval", gust_interval, Limits{0.01F, 1e6F});
    key("gust_duration", gust_duration, Limits{0.01F, 1e6F});
    key("gust_strength", gust_strength, Limits{0, 1000});
    key("swipes", swipes);
  }
};

enum class AttachMode { vertex, island, transform };

constexpr std::array<std::string_view, 3> names_of(AttachMode /*unused*/) {
  return {"vertex", "island", "transform"};
}

struct Attach {
  std::string to;
  AttachMode mode = AttachMode::vertex;

  void declare(auto& key) {
    key.require({"to"});
    key("to", to);
    key("mode", mode);
  }
};

/// A scene's keys for its simulations. They cannot be animated.
struct Simulations {
  std::uint32_t seed = 0;
  std::optional<WindField> wind_field;

  void declare(auto& key) {
    key("seed", seed);
    key("wind_field", wind_field);
  }
};

}  // namespace assay
