#include "core/staged_folder.hpp"

#include <set>

#include "core/error.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

// Inside the work folder. The old one is moved there only where folders cannot be exchanged.
constexpr std::string_view new_folder = "new";
constexpr std::string_view old_folder = "old";

void link_or_copy(const fs::path& from, const fs::path& to) {
  std::error_code unsupported;
  fs::create_hard_link(from, to, unsupported);
  if (unsupported) fs::copy(from, to, fs::copy_options::copy_symlinks);
}

std::set<fs::path> own_entries(const fs::path& folder, const StagedFolder::ListFiles& list) {
  std::set<fs::path> entries;
  try {
    for (const fs::path& file : list(folder)) entries.insert({file, file.parent_path()});
  } catch (const Error& error) {
    fail("{}. It will not be replaced: remove it, or choose another folder", error.what());
  }
  return entries;
}

/// A folder that is replaced is emptied afterwards, when it is too late to refuse.
void require_removable(const fs::path& folder) {
  require_writable(folder);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (fs::is_directory(entry.symlink_status())) require_writable(entry);
  }
}

}  // namespace

StagedFolder::StagedFolder(const fs::path& folder, std::string kind, ListFiles own_files)
    : folder_(fs::weakly_canonical(fs::absolute(folder))),
      kind_(std::move(kind)),
      own_files_(std::move(own_files)) {
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  if (fs::exists(folder_) && !fs::is_directory(folder_)) {
    fail("{}: is not a folder", folder.string());
  }
  if (!fs::current_path().lexically_relative(folder_).string().starts_with("..") ||
      is_mount_point(folder_)) {
    fail(
        "{}: a {} replaces its folder, so that cannot be a mount point or hold the working "
        "folder. Name a folder inside it",
        folder.string(), kind_);
  }
  own_entries(folder_, own_files_);
  if (fs::exists(folder_)) require_removable(folder);

  work_ = folder_.parent_path() / ("." + folder_.filename().string() + ".assay-partial");
  std::error_code error;
  fs::create_directories(work_, error);
  if (error) fail("{}: cannot write there: {}", folder.string(), error.message());
  if (!lock_.emplace(work_).held()) fail("{}: another assay is writing there", folder.string());
  // What a killed run has left.
  if (!fs::exists(folder_) && fs::exists(work_ / old_folder)) {
    fs::rename(work_ / old_folder, folder_);
  }
  fs::remove_all(work_ / old_folder);
  fs::remove_all(work_ / new_folder);
  fs::create_directory(work_ / new_folder);
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  if (!fs::exists(folder_, ignored)) fs::rename(work_ / old_folder, folder_, ignored);
  fs::remove_all(work_, ignored);
}

void StagedFolder::write(const fs::path& name, std::string_view bytes) const {
  const fs::path path = work_ / new_folder / name;
  fs::create_directories(path.parent_path());
  write_file(path, bytes);
}

std::vector<fs::path> StagedFolder::foreign_entries() const {
  if (!fs::exists(folder_)) return {};
  const std::set<fs::path> own = own_entries(folder_, own_files_);
  std::vector<fs::path> foreign;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
    fs::path relative = entry.path().lexically_relative(folder_);
    if (!own.contains(relative)) foreign.push_back(std::move(relative));
  }
  return foreign;
}

void StagedFolder::commit() const {
  const fs::path staged = work_ / new_folder;
  for (const fs::path& entry : foreign_entries()) {
    const bool is_folder = fs::is_directory(fs::symlink_status(folder_ / entry));
    if (fs::exists(staged / entry) && !(is_folder && fs::is_directory(staged / entry))) {
      fail("{}: is in the way, and is no part of a {} that assay wrote", (folder_ / entry).string(),
           kind_);
    }
    fs::create_directories((staged / entry).parent_path());
    if (is_folder) {
      fs::create_directory(staged / entry, folder_ / entry);
    } else {
      link_or_copy(folder_ / entry, staged / entry);
    }
  }

  if (fs::exists(folder_)) {
    fs::permissions(staged, fs::status(folder_).permissions());
    if (exchange_folders(staged, folder_)) return;
    fs::rename(folder_, work_ / old_folder);
  }
  fs::rename(staged, folder_);
}

}  // namespace assay
