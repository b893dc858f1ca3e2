#include "golden/set_writer.hpp"

#include <set>

#include "core/hash.hpp"
#include "core/image_file.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

// Inside the work folder. The old set is moved there only where folders cannot be exchanged.
constexpr std::string_view new_set = "new";
constexpr std::string_view old_set = "old";

std::set<fs::path> entries_of_set(const fs::path& folder) {
  if (!fs::exists(folder / manifest_name)) return {};
  std::set<fs::path> entries{manifest_name};
  try {
    for (const auto& [number, targets] : read_manifest(folder).frames) {
      for (const auto& [name, target] : targets) {
        const fs::path file = target_file(number, name, target.format);
        entries.insert({file, file.parent_path()});
      }
    }
  } catch (const Error& error) {
    fail("{}. It will not be replaced: remove it, or choose another folder", error.what());
  }
  return entries;
}

void link_or_copy(const fs::path& from, const fs::path& to) {
  std::error_code unsupported;
  fs::create_hard_link(from, to, unsupported);
  if (unsupported) fs::copy(from, to, fs::copy_options::copy_symlinks);
}

}  // namespace

SetWriter::SetWriter(const fs::path& folder) : folder_(fs::weakly_canonical(fs::absolute(folder))) {
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  if (fs::exists(folder_) && !fs::is_directory(folder_)) {
    fail("{}: is not a folder", folder.string());
  }
  if (!fs::current_path().lexically_relative(folder_).string().starts_with("..") ||
      is_mount_point(folder_)) {
    fail(
        "{}: a set replaces its folder, so that cannot be a mount point or hold the working "
        "folder. "
        "Name a folder inside it",
        folder.string());
  }
  entries_of_set(folder_);

  work_ = folder_.parent_path() / ("." + folder_.filename().string() + ".assay-partial");
  std::error_code error;
  fs::create_directories(work_, error);
  if (error) fail("{}: cannot write there: {}", folder.string(), error.message());
  if (!lock_.emplace(work_).held()) fail("{}: another assay is writing this set", folder.string());
  // What a killed run has left.
  if (!fs::exists(folder_) && fs::exists(work_ / old_set)) fs::rename(work_ / old_set, folder_);
  fs::remove_all(work_ / old_set);
  fs::remove_all(work_ / new_set);
  fs::create_directory(work_ / new_set);
}

SetWriter::~SetWriter() {
  std::error_code ignored;
  if (!fs::exists(folder_, ignored)) fs::rename(work_ / old_set, folder_, ignored);
  fs::remove_all(work_, ignored);
}

void SetWriter::add_frame(int number, std::span<const NamedImage> images, const Workers& workers) {
  const auto path_of = [&](const NamedImage& named) {
    return work_ / new_set / target_file(number, named.name, named.image->format());
  };
  fs::create_directory(path_of(images.front()).parent_path());
  std::vector<StoredTarget> stored(images.size());
  workers.for_each(images.size(), [&](std::size_t i) {
    const Image& image = *images[i].image;
    write_file(path_of(images[i]), encode_image(image));
    stored[i] = {image.format(), image.size(), hash_texels(image)};
  });
  for (std::size_t i = 0; i < images.size(); ++i) {
    frames_[number].emplace(images[i].name, stored[i]);
  }
}

std::vector<fs::path> SetWriter::foreign_entries() const {
  if (!fs::exists(folder_)) return {};
  const std::set<fs::path> own = entries_of_set(folder_);
  std::vector<fs::path> foreign;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
    fs::path relative = entry.path().lexically_relative(folder_);
    if (!own.contains(relative)) foreign.push_back(std::move(relative));
  }
  return foreign;
}

void SetWriter::commit(Manifest manifest) {
  const fs::path staged = work_ / new_set;
  for (const fs::path& entry : foreign_entries()) {
    const bool is_folder = fs::is_directory(fs::symlink_status(folder_ / entry));
    if (fs::exists(staged / entry) && !(is_folder && fs::is_directory(staged / entry))) {
      fail("{}: is in the way, and is no part of a golden set", (folder_ / entry).string());
    }
    fs::create_directories((staged / entry).parent_path());
    if (is_folder) {
      fs::create_directory(staged / entry, folder_ / entry);
    } else {
      link_or_copy(folder_ / entry, staged / entry);
    }
  }
  manifest.frames = frames_;
  write_file(staged / manifest_name, format_manifest(manifest));

  if (fs::exists(folder_)) {
    fs::permissions(staged, fs::status(folder_).permissions());
    if (exchange_folders(staged, folder_)) return;
    fs::rename(folder_, work_ / old_set);
  }
  fs::rename(staged, folder_);
}

}  // namespace assay
