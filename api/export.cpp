#include "api/run.hpp"
#include "bundle/writer.hpp"

namespace assay {

ExportResult export_bundle(const std::filesystem::path& input, const std::filesystem::path& folder,
                           const Options& options) {
  const DefaultFloatMode float_mode;
  const Run run(input, options);
  BundleWriter writer(folder);
  const int first = run.all_frames()[0];
  const int last = run.frames()[1];
  for (int number = first; number <= last; ++number) {
    const Frame frame = run.frame(number);
    within(fmt::format("{}: frame {}", input.string(), number), [&] { writer.add_frame(frame); });
  }
  writer.commit(run.frames());
  return {
      {run.size().width, run.size().height}, {first, last}, writer.file_count(), writer.bytes()};
}

}  // namespace assay
