#include "gpu/dump.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/image_file.hpp"
#include "gpu/value.hpp"

namespace assay::gpu {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifest_name = "manifest.json";

std::string frame_folder(int number) { return fmt::format("{:04}", number); }

std::string target_file(int number, const TargetName& target) {
  return fmt::format("{}/{}{}", frame_folder(number), target.name, file_extension(target.format));
}

bool is_target_file(const std::string& file) {
  return glob_matches("[0-9][0-9][0-9][0-9]/*.*", file) && file.rfind('/') == 4 &&
         (file.ends_with(".png") || file.ends_with(".exr"));
}

/// Unlike `exists`, it counts a broken link.
bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// A link would lead out of the dump.
void require_real_folder(const fs::path& path) {
  if (is_taken(path) && !fs::is_directory(fs::symlink_status(path))) {
    fail("{}: is in the way of a frame's folder", path.string());
  }
}

}  // namespace

Dump::Dump(const fs::path& folder, FrameRange frames, std::span<const TargetName> targets)
    : folder_(folder), partial_(folder / ".assay-partial"), targets_(targets) {
  if (is_taken(folder) && !fs::is_directory(folder)) fail("{}: is not a folder", folder.string());
  if (is_taken(folder / "bundle.json")) {
    fail("{}: holds a bundle, so it cannot take a dump", folder.string());
  }
  made_folder_ = fs::create_directories(folder);
  if (!lock_.emplace(folder).held()) fail("{}: another run is writing there", folder.string());

  list_earlier_files();
  for (int number = frames.first; number <= frames.last; ++number) {
    require_real_folder(folder / frame_folder(number));
    for (const TargetName& target : targets) require_room(target_file(number, target));
  }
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
  for (const Value& frame : manifest["frames"].items()) {
    const Value listed = frame["targets"];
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

void Dump::add(int number, std::span<const Image> images) {
  fs::create_directory(partial_ / frame_folder(number));
  DumpedFrame frame{number, std::vector<DumpedTarget>(images.size())};
  workers_.for_each(images.size(), [&](std::size_t i) {
    const Image& image = images[i];
    const std::string file = target_file(number, targets_[i]);
    write_file(partial_ / file, encode_image(image));
    frame.targets[i] = {targets_[i].name, image.format(), image.size(), file, hash_texels(image)};
  });
  frames_.push_back(std::move(frame));
}

void Dump::commit(std::string_view manifest) {
  write_file(partial_ / manifest_name, manifest);
  // Whatever is likely to fail comes before the first change to the earlier dump.
  for (const DumpedFrame& frame : frames_) {
    for (const DumpedTarget& target : frame.targets) require_room(target.file);
  }
  for (const DumpedFrame& frame : frames_) {
    fs::create_directory(folder_ / frame_folder(frame.number));
  }

  for (const DumpedFrame& frame : frames_) {
    for (const DumpedTarget& target : frame.targets) {
      fs::rename(partial_ / target.file, folder_ / target.file);
      earlier_files_.erase(target.file);
    }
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
