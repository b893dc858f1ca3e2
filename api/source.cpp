#include "api/source.hpp"

#include "animation/animator.hpp"
#include "bundle/index.hpp"
#include "bundle/reader.hpp"
#include "core/float_mode.hpp"

namespace assay {
namespace {

FrameSource open_scene(const std::filesystem::path& file, std::optional<Size> size,
                       const Options& options) {
  Scene read = read_scene(file, options.overrides, options.warn);
  read.size = size.value_or(read.size);
  const auto animator = within(file, [&] { return std::make_shared<Animator>(std::move(read)); });
  const Scene& scene = animator->scene();
  const auto frame = [animator, file](int number) {
    return within(
        fmt::format("{}{}", file.string(), number > 0 ? fmt::format(": frame {}", number) : ""),
        [&] { return animator->frame(number); });
  };
  return {file,
          scene.size,
          {0, scene.frame_count() - 1},
          {scene.frames - 1, scene.frames - 1},
          frame,
          [animator] { return animator->scene().files; },
          [animator](int number) { return animator->costs(number); }};
}

FrameSource open_bundle(const std::filesystem::path& file, std::optional<Size> size,
                        const Options& options) {
  const auto reader = std::make_shared<BundleReader>(file, options.overrides, options.warn);
  const IndexRecord& index = reader->index();
  const Size own{index.size[0], index.size[1]};
  if (size.value_or(own) != own) {
    fail("--size: {} is a bundle, whose matrices are for {}x{}", file.string(), own.width,
         own.height);
  }
  return {file,
          own,
          {index.first_frame, index.first_frame + static_cast<int>(index.frames.size()) - 1},
          *index.chosen_frames,
          [reader](int number) { return reader->frame(number); },
          [reader] { return reader->files(); }};
}

}  // namespace

bool is_golden_set(const std::filesystem::path& golden) {
  return is_directory(golden) &&
         (exists(golden / manifest_name) || !exists(golden / bundle_index_name));
}

Manifest open_golden_set(const std::filesystem::path& set, const Options& options) {
  if (options.size || !options.overrides.empty() || !options.until.empty()) {
    fail("{}: is a golden set, so --size, --set and --until do not apply", set.string());
  }
  Manifest manifest = read_manifest(set);
  verify_reference(set, manifest, options.warn);
  return manifest;
}

std::optional<Size> chosen_size(const Options& options) {
  if (!options.size) return std::nullopt;
  return within("--size",
                [&] { return checked_size(options.size->front(), options.size->back()); });
}

FrameSource open_source(const std::filesystem::path& input, const Options& options) {
  const DefaultFloatMode float_mode;
  const std::optional<Size> size = chosen_size(options);
  const std::optional<std::filesystem::path> bundle = find_bundle(input);
  return bundle ? open_bundle(*bundle, size, options) : open_scene(input, size, options);
}

}  // namespace assay
