#include "api/run.hpp"
#include "golden/set_writer.hpp"
#include "trace/watch.hpp"

namespace assay {

RenderResult render(const std::filesystem::path& input, const std::filesystem::path& folder,
                    const Options& options) {
  namespace fs = std::filesystem;
  const double start = clock_ms();
  Run run(input, options);
  const double loaded = clock_ms();
  double writing_ms = 0;
  Watcher watcher = within("--watch", [&] { return Watcher(options.watched); });
  SetWriter writer(folder);
  std::set<std::string_view> written;
  run.for_each_frame([&](const Frame& frame, Renderer& renderer) {
    std::vector<NamedImage> images;
    for (const TargetInfo& target : run.targets(frame)) {
      written.insert(target.name);
      images.push_back({target.name, &(renderer.targets().*target.image)});
    }
    for (const Watch& watch : watcher.draw(renderer.context(frame), renderer.last_stage())) {
      images.push_back({watch.title, &watch.image});
    }
    const double drawn = clock_ms();
    writer.add_frame(frame.number, images, run.workers());
    writing_ms += clock_ms() - drawn;
  });
  const double rendering_ms = clock_ms() - loaded - writing_ms;
  within("--watch", [&] { watcher.require_all_seen(); });

  const fs::path source = fs::canonical(run.input());
  const Size size = run.size();
  Manifest manifest{
      run.stage_versions(), options.profile, size, source.lexically_relative(writer.folder()),
      options.overrides,    options.until,   {},   {}};
  for (const auto& [file, hash] : run.files()) {
    manifest.files[file.lexically_relative(source.parent_path()).generic_string()] = hash;
  }
  writer.commit(std::move(manifest));

  RenderResult result{
      {size.width, size.height},         run.frames(), {}, {}, loaded - start, rendering_ms,
      clock_ms() - loaded - rendering_ms};
  for (const TargetInfo& target : run.targets()) {
    if (written.contains(target.name)) result.targets.emplace_back(target.name);
  }
  for (const Watch& watch : watcher.watches()) result.watched.push_back(watch.title);
  return result;
}

}  // namespace assay
