#include "api/run.hpp"
#include "golden/set_writer.hpp"

namespace assay {

RenderResult render(const std::filesystem::path& input, const std::filesystem::path& folder,
                    const Options& options) {
  namespace fs = std::filesystem;
  Run run(input, options);
  SetWriter writer(folder);
  run.for_each_frame([&](const Frame& frame, const Renderer& renderer) {
    writer.add_frame(frame.number, renderer.targets(), run.targets(), run.workers());
  });

  const fs::path source = fs::canonical(input);
  const Size size = run.scene().size;
  Manifest manifest{
      current_stage_versions(), options.profile, size, source.lexically_relative(writer.folder()),
      options.overrides,        options.until,   {},   {}};
  for (const auto& [file, hash] : run.scene().files) {
    manifest.files[file.lexically_relative(source.parent_path()).generic_string()] = hash;
  }
  writer.commit(std::move(manifest));

  RenderResult result{{size.width, size.height}, run.frames(), {}};
  for (const TargetInfo& target : run.targets()) result.targets.emplace_back(target.name);
  return result;
}

}  // namespace assay
