#include "gpu/dump.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "gpu/value.hpp"

namespace assay::gpu {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifest_name = "manifest.json";
constexpr const char* history_folder = "history";

std::string frame_folder(int number) { return fmt::format("{:04}", number); }

std::string target_file(const std::string& subfolder, const TargetName& target) {
  return fmt::format("{}/{}{}", subfolder, target.name, file_extension(target.format));
}

bool is_target_file(const std::string& file) {
  if (file == "history/sensor.state.exr" || file == "history/taa.color.exr") return true;
  return glob_matches("[0-9][0-9][0-9][0-9]/*.*", file) && file.rfind('/') == 4 &&
         (file.ends_with(".png") || file.ends_with(".exr"));
}

/// Unlike `exists`, it counts a broken link.
bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// A link would lead out of the dump.
void require_real_folder(const fs::path& path) {
  if (is_taken(path) && !fs::is_directory(fs::symlink_status(path))) {
    fail("{}: is in the way of a folder of the dump", path.string());
  }
}

}  // namespace

Dump::Dump(const fs::path& folder, FrameRange frames, std::span<const TargetName> targets,
           std::span<const TargetName> history_targets)
    : folder_(folder),
      partial_(folder / ".assay-partial"),
      targets_(targets),
      history_targets_(history_targets) {
  if (is_taken(folder) && !fs::is_directory(folder)) fail("{}: is not a folder", folder.string());
  if (is_taken(folder / "bundle.json")) {
    fail("{}: holds a bundle, so it cannot take a dump", folder.string());
  }
  made_folder_ = fs::create_directories(folder);
  if (!lock_.emplace(folder).held()) fail("{}: another run is writing there", folder.string());

  list_earlier_files();
  for (int number = frames.first; number <= frames.last; ++number) {
    require_room(frame_folder(number), targets);
  }
  if (!history_targets.empty()) require_room(history_folder, history_targets);
  // What a killed run left.
  fs::remove_all(partial_);
  fs::create_directory(partial_);
}

Dump::~Dump() {
  std::error_code ignored;
  fs::remove_all(partial_, ignored);
  if (made_folder_ && fs::is_empty(folder_, ignored)) fs::remove(folder_, ignored);
}

void Dump::list_earlier_files() {
  if (!is_taken(folder_ / manifest_name)) return;
  const Value manifest(folder_ / manifest_name);
  if (!manifest.contains("device")) {
    fail("{}: holds a golden set and not a dump, as its manifest has no \"device\"",
         folder_.string());
  }
  std::vector<Value> lists;
  for (const Value& frame : manifest["frames"].items()) lists.push_back(frame["targets"]);
  if (manifest.contains("history")) lists.push_back(manifest["history"]);
  for (const Value& listed : lists) {
    for (const std::string& name : listed.keys()) {
      const Value entry = listed[name.c_str()]["file"];
      const std::string file = entry.text();
      const fs::path path = folder_ / file;
      if (!is_target_file(file) || fs::is_directory(path)) entry.refuse("is not a file of a dump");
      require_real_folder(path.parent_path());
      earlier_files_.insert(file);
    }
  }
}

void Dump::require_room(const std::string& file) const {
  if (!earlier_files_.contains(file) && is_taken(folder_ / file)) {
    fail("{}: is no part of an earlier dump, so it is not overwritten", (folder_ / file).string());
  }
}

void Dump::require_room(const std::string& subfolder, std::span<const TargetName> targets) const {
  require_real_folder(folder_ / subfolder);
  for (const TargetName& target : targets) require_room(target_file(subfolder, target));
}

std::vector<DumpedTarget> Dump::write(const std::string& subfolder,
                                      std::span<const TargetName> targets,
                                      std::span<const Image> images) {
  fs::create_directory(partial_ / subfolder);
  std::vector<DumpedTarget> written(images.size());
  workers_.for_each("write", images.size(), [&](std::size_t i) {
    const Image& image = images[i];
    if (image.size() == Size{}) return;
    const std::string file = target_file(subfolder, targets[i]);
    write_file(partial_ / file, encode_image(image, workers_));
    written[i] = {targets[i].name, image.format(), image.size(), file, hash_texels(image)};
  });
  std::erase_if(written, [](const DumpedTarget& target) { return target.file.empty(); });
  return written;
}

void Dump::add(int number, std::span<const Image> images) {
  frames_.push_back({number, write(frame_folder(number), targets_, images)});
}

void Dump::add_history(std::span<const Image> images) {
  history_ = write(history_folder, history_targets_, images);
}

void Dump::commit(std::string_view manifest) {
  write_file(partial_ / manifest_name, manifest);
  std::vector<DumpedTarget> written = history_;
  for (const DumpedFrame& frame : frames_) {
    written.insert(written.end(), frame.targets.begin(), frame.targets.end());
  }
  // Whatever is likely to fail comes before the first change to the earlier dump.
  for (const DumpedTarget& target : written) require_room(target.file);
  for (const DumpedTarget& target : written) {
    fs::create_directory((folder_ / target.file).parent_path());
  }

  for (const DumpedTarget& target : written) {
    fs::rename(partial_ / target.file, folder_ / target.file);
    earlier_files_.erase(target.file);
  }
  for (const std::string& file : earlier_files_) {
    const fs::path stale = folder_ / file;
    fs::remove(stale);
    std::error_code not_empty;
    fs::remove(stale.parent_path(), not_empty);
  }
  fs::rename(partial_ / manifest_name, folder_ / manifest_name);
}

}  // namespace assay::gpu
