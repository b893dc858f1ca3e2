#include "check/diagnosis.hpp"

#include "core/codes.hpp"
#include "materials/motion.hpp"
#include "pipeline/renderer.hpp"

namespace assay {
namespace {

using Texel = Rgba<float>;
/// What a backend with some mistake would have stored.
using Mistake = std::function<Texel(int x, int y)>;

float srgb_of(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * pow(linear, 1 / 2.4F) - 0.055F;
}

float linear_of(float encoded) {
  return static_cast<float>(srgb_to_linear(static_cast<double>(max(encoded, 0.0F))));
}

class Diagnoser {
 public:
  Diagnoser(const Evidence& evidence, const TargetInfo& target, const TargetTally& tally)
      : context_(evidence.context()),
        target_(target),
        own_(context_.memory.targets.*target.image),
        found_(evidence.dumped(target).image),
        channels_(evidence.judged_channels(target)),
        follows_camera_(part_with(target).draws_triangles() ||
                        evidence.dumped(find_target("gbuffer.albedo")).channels == 0) {
    for (std::size_t i = 0; i < tally.failures.size(); i += tally.failures.size() / 4096 + 1) {
      const Vec2<int> at = tally.failures[i];
      // Where the reference is as near as any guess need be, every guess would fit.
      if (!is_near(own_.load(at.x, at.y), at)) wrong_.push_back(at);
    }
  }

  Diagnosis run(const DiagnosisMeans& means) {
    if (wrong_.size() < 8) return {};
    try_storage();
    try_conventions();
    if (!best_.key.empty() || !means.thorough) return best_;
    Renderer renderer(context_.workers, means.isa, context_.profile);
    if (means.earlier != nullptr && runs(means.earlier->stages, target_.stage)) {
      try_lag(renderer, *means.earlier);
    }
    if (best_share_ < 0.95 && target_.fixed_size == Size{}) try_other_frames(renderer);
    return best_;
  }

 private:
  static Mistake texels_of(const Image& image) {
    return [&image](int x, int y) { return image.load(x, y); };
  }

  template <class Change>
  [[nodiscard]] Mistake changed(Change change) const {
    return [this, change](int x, int y) { return change(own_.load(x, y)); };
  }

  [[nodiscard]] bool is_near(const Texel& guess, Vec2<int> at) const {
    const Format format = target_.format;
    const auto a = std::bit_cast<std::array<float, 4>>(guess);
    const auto b = std::bit_cast<std::array<float, 4>>(found_.load(at.x, at.y));
    bool near = true;
    for_each_bit(channels_, [&](int c) {
      // About two codes.
      float reach = 0;
      if (format == Format::rgba8_srgb) reach = 0.018F * sqrt(b[c]) + 0.0007F;
      if (format == Format::rgba16f) reach = 0.004F * abs(b[c]) + 1e-4F;
      if (format == Format::rgb10a2) reach = 2.5F / 1023;
      if (format == Format::d16) reach = 2.5F / 65535;
      if (format == Format::d32) reach = 5e-7F;
      if (format == Format::r32f) reach = 1e-4F * abs(b[c]);
      near = near && abs(a[c] - b[c]) <= reach;
    });
    return near;
  }

  /// It must give most of the wrong texels, and spoil few of the others.
  void consider(const Mistake& mistake, std::string key, std::string advice) {
    const auto fits = [&](Vec2<int> at) { return is_near(mistake(at.x, at.y), at); };
    const double share = static_cast<double>(std::ranges::count_if(wrong_, fits)) /
                         static_cast<double>(wrong_.size());
    if (share <= best_share_) return;
    const auto [width, height] = own_.size();
    int gained = 0;
    for (int i = 0; i < width * height; i += width * height / 20011 + 1) {
      const Vec2<int> at{i % width, i / width};
      gained += static_cast<int>(fits(at)) - static_cast<int>(is_near(own_.load(at.x, at.y), at));
    }
    if (gained < 0) return;
    best_share_ = share;
    best_ = {std::move(key), std::move(advice)};
  }

  void try_storage() {
    consider(
        [&](int x, int y) { return own_.load(x, own_.size().height - 1 - y); }, "flipped_rows",
        "the rows are upside down. Dump the top row first, or give the row order in a mapping");
    if (channel_count(target_.format) < 4) return;
    consider(changed([](const Texel& c) {
               return Texel{c.b, c.g, c.r, c.a};
             }),
             "swapped_red_blue", "red and blue are swapped, as when BGRA is saved as RGBA");
    const auto through = [&](float (*curve)(float)) {
      return changed([curve](const Texel& c) { return with_alpha(each(c.rgb(), curve), c.a); });
    };
    const bool srgb = target_.format == Format::rgba8_srgb;
    consider(through(srgb_of), srgb ? "srgb_twice" : "srgb_applied",
             srgb ? "it was encoded as sRGB twice, as when a shader encodes what it writes to an "
                    "sRGB target"
                  : "it was encoded as sRGB, but this target is linear");
    consider(through(linear_of), "srgb_missing",
             srgb ? "it holds linear values. The target must have an sRGB format, and be dumped as "
                    "its raw codes"
                  : "it was decoded from sRGB, but was linear already");
  }

  void try_conventions() {
    if (target_.format == Format::d32 || target_.format == Format::d16) {
      consider(changed([](const Texel& c) {
                 return Texel{1 - c.r, 0, 0, 1};
               }),
               "reversed_depth",
               "depth runs the other way. Set conventions.reversed_z as the engine has it");
    }
    if (target_.image != &Targets::motion) return;
    const auto inverted = [&](bool x, bool y) {
      return changed([x, y](const Texel& c) {
        return Texel{x ? 2 * motion_zero - c.r : c.r, y ? 2 * motion_zero - c.g : c.g, c.b, c.a};
      });
    };
    consider(inverted(false, true), "inverted_motion",
             "its y is inverted. Set conventions.motion_y as the engine has it");
    consider(inverted(true, false), "inverted_motion", "its x is inverted");
    consider(inverted(true, true), "inverted_motion",
             "it points the other way. Motion is this frame's position less the last one's");
  }

  void try_lag(Renderer& renderer, Frame earlier) {
    const History& history = context_.memory.history;
    earlier.history = std::make_shared<History>(history);
    renderer.render(earlier, {target_.stage});
    Targets& targets = renderer.context(earlier).memory.targets;
    targets.sensor_state = history.sensor_state;
    if (target_.stage >= Stage::taa && history.taa.size() == earlier.size) {
      targets.taa = history.taa;
      for (auto later = static_cast<std::size_t>(Stage::taa) + 1; later < stage_count; ++later) {
        renderer.run_one(static_cast<Stage>(later), earlier);
      }
    }
    consider(texels_of(targets.*target_.image), "one_frame_lag",
             "it is the frame before's. Read it back after this frame has finished, or correct the "
             "frame numbers");
  }

  void try_other_frames(Renderer& renderer) {
    const bool normals = target_.image == &Targets::normal;
    Frame frame = context_.frame;
    frame.history = std::make_shared<History>(context_.memory.history);
    renderer.render(frame, {normals ? Stage::motion : Stage::shadow});
    if (normals) {
      consider(
          texels_of(renderer.targets().motion), "normals_after_motion",
          "it holds the motion vectors. Dump the normals before the motion pass overwrites them");
    }

    if (!follows_camera_) return;
    const auto shifted = [&](Vec2f by, const char* key, const std::string& advice) {
      if (best_share_ > 0.95 || (by.x == 0 && by.y == 0)) return;
      frame.camera = moved(context_.frame.camera, by);
      for (int stage = static_cast<int>(Stage::gbuffer); stage <= static_cast<int>(target_.stage);
           ++stage) {
        renderer.run_one(static_cast<Stage>(stage), frame);
      }
      consider(texels_of(renderer.targets().*target_.image), key, advice);
    };
    const Vec2f jitter = context_.frame.camera.jitter;
    shifted(jitter * -1, "jitter_offset", "it was drawn without this frame's jitter");
    shifted(context_.frame.previous_camera.jitter - jitter, "jitter_offset",
            "it was drawn with the frame before's jitter");
    shifted(jitter * -2, "jitter_offset", "its jitter points the other way");
    shifted({0, -2 * jitter.y}, "jitter_offset", "its jitter's y points the other way");
    shifted(jitter, "jitter_offset", "its jitter is twice as large");
    shifted(jitter * -0.5F, "jitter_offset", "its jitter is half as large");
    for (const float x : {0.5F, -0.5F, 0.0F}) {
      for (const float y : {0.5F, -0.5F, 0.0F}) {
        shifted(
            {x, y}, "half_pixel_offset",
            fmt::format("it is moved by ({}, {}) pixels. A pixel's centre is at (0.5, 0.5)", x, y));
      }
    }
  }

  [[nodiscard]] Camera moved(Camera camera, Vec2f pixels) const {
    const Size size = context_.frame.size;
    const Vec2f clip{2 * pixels.x / to_float(size.width), 2 * pixels.y / to_float(size.height)};
    auto& [x, y, z, w] = camera.world_to_clip;
    for (float Vec4f::*column : {&Vec4f::x, &Vec4f::y, &Vec4f::z, &Vec4f::w}) {
      x.*column += clip.x * w.*column;
      y.*column += clip.y * w.*column;
    }
    return camera;
  }

  const StageContext& context_;
  const TargetInfo& target_;
  const Image& own_;
  const Image& found_;
  unsigned channels_;
  /// A screen stage that is judged on the candidate's own G-buffer cannot be moved by its camera.
  bool follows_camera_;
  /// A sample of the texels that are clearly wrong.
  std::vector<Vec2<int>> wrong_;
  Diagnosis best_;
  double best_share_ = 0.7;
};

}  // namespace

Diagnosis diagnose(const Evidence& evidence, const TargetInfo& target, const TargetTally& tally,
                   const DiagnosisMeans& means) {
  return Diagnoser(evidence, target, tally).run(means);
}

}  // namespace assay
