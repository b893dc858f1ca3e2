#include "animation/skeleton.hpp"

#include <algorithm>
#include <cmath>

#include "animation/clips.hpp"
#include "animation/tracks.hpp"
#include "core/rotation.hpp"

namespace assay {
namespace {

Matrix placement_matrix(const Placement& placement) {
  return translation_matrix(as<double>(placement.position)) *
         euler_rotation(as<double>(placement.rotation)) *
         compose({0, 0, 0}, {0, 0, 0, 1}, as<double>(placement.scale));
}

/// A clip's own last moment is played before it starts again.
double looped(double time, double duration, bool loop) {
  const bool wraps = loop && duration > 0 && (time < 0 || time > duration * (1 + 1e-6));
  return wraps ? time - duration * std::floor(time / duration) : time;
}

}  // namespace

Skeleton skeleton_at(const Object& object, double frame, float frame_rate) {
  Skeleton skeleton{at_frame(object.placement, static_cast<float>(frame)), {}, object.model->nodes};
  const Placement& placement = skeleton.placement;
  skeleton.to_world = placement_matrix(placement);
  const double time =
      static_cast<double>(placement.clip_start) +
      frame * static_cast<double>(placement.clip_speed) / static_cast<double>(frame_rate);
  for (const std::size_t index : object.clips) {
    const Clip& clip = object.model->clips[index];
    play_clip(clip, looped(time, static_cast<double>(clip.duration), placement.loop),
              skeleton.nodes);
  }
  return skeleton;
}

Matrix entry_at(const Object& object, double seconds) {
  const Entry& entry = *object.fittings.entry;
  const double left = std::clamp(
      1 - (seconds - object.rigging.entry_start) / static_cast<double>(entry.duration), 0.0, 1.0);
  const auto overshoot = static_cast<double>(entry.overshoot);
  return translation_matrix(as<double>(entry.from) *
                            (left * left * ((overshoot + 1) * left - overshoot)));
}

float longest_clip(const Object& object) {
  float duration = 0;
  for (const std::size_t clip : object.clips) {
    duration = max(duration, object.model->clips[clip].duration);
  }
  for (const VatFile& file : object.rigging.vat_files) {
    duration = max(duration, to_float(file.frames - 1) / file.frame_rate);
  }
  for (const Capture& capture : object.rigging.captures) {
    const ClipHeader& header = capture.file.header();
    duration = max(duration, static_cast<float>(header.frames - 1) / header.frame_rate);
  }
  return duration;
}

double playback_frame(const Playback& keys, int frames, float clip_rate, int frame,
                      float frame_rate) {
  const auto rate = static_cast<double>(clip_rate);
  const double place =
      static_cast<double>(keys.start) * rate +
      frame * static_cast<double>(keys.speed) * rate / static_cast<double>(frame_rate);
  const double last = frames - 1;
  return std::clamp(looped(place, last, keys.loop), 0.0, last);
}

}  // namespace assay
