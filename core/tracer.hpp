// How a stage names what it does. While rendering this only counts texture reads.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "core/texture.hpp"
#include "core/vec.hpp"

namespace assay {

/// `Recorder` says what each call means.
template <class T>
struct Tracer {
  /// With a destructor of its own, a variable that only holds one is not reported as unused.
  struct Group {
    ~Group();  // NOLINT(performance-trivially-destructible)
  };

  void operator()(std::string_view /*name*/, const auto& /*value*/) {}
  void detail(std::string_view /*name*/, const auto& /*value*/) {}
  MaskOf<T> branch(std::string_view /*name*/, const MaskOf<T>& condition) { return condition; }
  Group group(std::string_view /*name*/, const auto&... /*where*/) { return {}; }
  void read(const auto&... /*facts*/) { ++reads; }
  void compare(const auto&... /*facts*/) { ++reads; }
  void store(std::string_view /*target*/, const auto&... /*facts*/) {}
  void store_code(std::string_view /*target*/, const auto&... /*words*/) {}

  std::size_t reads = 0;
};

template <class T>
inline Tracer<T>::Group::~Group() = default;

/// The tracer of the number types that remember. Names must outlive it.
template <class T>
class Recorder {
 public:
  struct Components {
    std::array<T, 4> parts;
    int count = 0;

    Components() = default;
    Components(const T& v) : parts{v}, count(1) {}
    Components(const Vec2<T>& v) : parts{v.x, v.y}, count(2) {}
    Components(const Vec3<T>& v) : parts{v.x, v.y, v.z}, count(3) {}
    Components(const Vec4<T>& v) : parts{v.x, v.y, v.z, v.w}, count(4) {}
    Components(const Rgba<T>& v) : parts{v.r, v.g, v.b, v.a}, count(4) {}
  };

  struct Value {
    std::string_view name;
    Components value;
    bool detail;
  };

  struct Branch {
    std::string_view name;
    MaskOf<T> condition;
  };

  struct Read {
    /// The parameter that holds the texture.
    const void* slot;
    const Texture* texture;
    Vec2<T> uv;
    /// Otherwise the quad's derivatives chose the level.
    bool base_level;
    Rgba<T> result;
  };

  struct Comparison {
    const Image* depths;
    Sampler sampler;
    /// u, v and the reference.
    Vec3<T> at;
    T result;
  };

  struct Store {
    std::string_view target;
    Components value;
    std::array<Quad<Int>, 2> words;
  };

  /// The events up to its `End` concern only the lanes of `where`.
  struct Begin {
    std::string_view name;
    MaskOf<T> where;
  };

  struct End {};

  using Event = std::variant<Value, Branch, Read, Comparison, Store, Begin, End>;

  class Group {
   public:
    explicit Group(std::vector<Event>& events) : events_(events) {}
    ~Group() { events_.push_back(End{}); }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

   private:
    std::vector<Event>& events_;
  };

  Recorder() { events_.reserve(64); }

  void operator()(std::string_view name, const Components& value) {
    events_.push_back(Value{name, value, false});
  }

  /// A value that a short trace leaves out.
  void detail(std::string_view name, const Components& value) {
    events_.push_back(Value{name, value, true});
  }

  /// Names a condition, and gives it back.
  MaskOf<T> branch(std::string_view name, const MaskOf<T>& condition) {
    events_.push_back(Branch{name, condition});
    return condition;
  }

  /// Gathers what is traced while the result lives. Code that runs for the sake of some lanes names
  /// them, so that it stays out of the others' traces. An empty name does only that.
  [[nodiscard]] Group group(std::string_view name, const MaskOf<T>& where = T(0.0F) < T(1.0F)) {
    events_.push_back(Begin{name, where});
    return Group(events_);
  }

  void read(const void* slot, const Texture& texture, const Vec2<T>& uv, bool base_level,
            const Rgba<T>& result) {
    events_.push_back(Read{slot, &texture, uv, base_level, result});
  }

  void compare(const Image& depths, const Sampler& sampler, const Vec3<T>& at, const T& result) {
    events_.push_back(Comparison{&depths, sampler, at, result});
  }

  /// A value, and the words of the texel that it became.
  void store(std::string_view target, const Components& value, const Quad<Int>& low,
             const Quad<Int>& high = 0) {
    events_.push_back(Store{target, value, {low, high}});
  }

  /// A texel that never was a float.
  void store_code(std::string_view target, const Quad<Int>& low, const Quad<Int>& high = 0) {
    store(target, {}, low, high);
  }

  /// In the order that the stage reached them.
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

 private:
  std::vector<Event> events_;
};

}  // namespace assay
