#include "golden/dump_listing.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "core/dds_file.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

bool is_dump_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool is_all_digits(const std::string& name) {
  return !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
}

std::optional<int> frame_folder_number(const fs::path& folder) {
  const std::string name = folder.filename().string();
  if (!is_all_digits(name) || name.size() > 4) return std::nullopt;
  return std::stoi(name);
}

/// No channels if its header does not say. Reading the file will report why.
TexelLayout declared_layout(const DumpFile& file) {
  if (is_raw_file(file.path)) return file.storage.format.value_or(TexelLayout{});
  std::error_code error;
  if (extension_of(file.path) != ".dds" || !fs::is_regular_file(file.path, error)) return {};
  std::string header(dds_header_bytes, '\0');
  std::ifstream(file.path, std::ios::binary).read(header.data(), std::ssize(header));
  try {
    return dds_layout(header);
  } catch (const Error&) {
    return {};
  }
}

/// A GPU keeps depth and stencil in one image, so one file may stand for both.
void share_depth_stencil(DumpListing::Files& files) {
  const std::string depth = "gbuffer.depth";
  const std::string stencil = "gbuffer.stencil";
  const bool has_depth = files.contains(depth);
  if (has_depth == files.contains(stencil)) return;
  DumpFile file = files.at(has_depth ? depth : stencil);
  const TexelLayout layout = declared_layout(file);
  if (layout.find("S") == nullptr) return;
  // Depth of 24 bits could only be refused, and nobody asked for it.
  if (!has_depth && layout.find("D")->type != ChannelType::floating) return;
  file.storage.channels.clear();
  files.emplace(has_depth ? stencil : depth, std::move(file));
}

class DumpLister {
 public:
  DumpLister(const DumpMapping& mapping, int lone_frame, const Warn& warn)
      : mapping_(mapping), lone_frame_(lone_frame), warn_(warn) {}

  DumpListing of_folder(const fs::path& folder) {
    add_mapped(folder, mapping_.targets, listing_.targets);
    add_mapped(folder, mapping_.values, listing_.values);
    for (const auto& [name, image] : mapping_.history) {
      for (const auto& match : claim(folder, name, image)) {
        add(listing_.history, name, {match.second, image.storage});
      }
    }
    for (const fs::path& entry : visible_entries(folder)) {
      if (is_dump_folder(entry)) {
        add_folder(entry);
      } else {
        add_by_name(entry, lone_frame_);
      }
    }
    return std::move(listing_);
  }

  DumpListing of_file(const fs::path& file) {
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    only_ = folder / file.filename();
    add_mapped(folder, mapping_.targets, listing_.targets);
    add_mapped(folder, mapping_.values, listing_.values);
    if (!claimed_.empty()) return std::move(listing_);

    const std::string stem = file.stem().string();
    const bool named = std::ranges::count(all_target_names, stem) > 0;
    const std::string name = named ? stem : "final.color";
    const DumpStorage& storage = storage_of(mapping_.targets, name);
    if (is_raw_file(file) && !storage.format) {
      fail("{}: not a folder, a PNG, an EXR or a DDS, and no mapping gives it a raw format",
           file.string());
    }
    if (!named) warn_(fmt::format("{}: named for no target, so taken as {}", file.string(), name));
    if (const auto number = frame_folder_number(folder);
        number && *number - mapping_.frame_offset != lone_frame_) {
      warn_(fmt::format("{}: taken as frame {}, whatever its folder's name", file.string(),
                        lone_frame_));
    }
    add(listing_.targets[lone_frame_], name, {file, storage});
    return std::move(listing_);
  }

 private:
  static void add(DumpListing::Files& files, const std::string& name, const DumpFile& file) {
    const auto [place, added] = files.emplace(name, file);
    if (!added) {
      fail("{} and {} are both {} of one frame. Remove one", place->second.path.string(),
           file.path.string(), name);
    }
  }

  void ignore(const fs::path& path, const std::string& reason) const {
    warn_(fmt::format("{}: ignored, as {}", path.string(), reason));
  }

  [[nodiscard]] const DumpStorage& storage_of(const DumpMapping::Section& section,
                                              const std::string& name) const {
    const auto found = section.find(name);
    return found == section.end() ? mapping_.defaults : found->second.storage;
  }

  [[nodiscard]] std::optional<int> frame_of(int number, const fs::path& path) const {
    const int frame = number - mapping_.frame_offset;
    if (frame >= 0 && frame < limits::frames) return frame;
    ignore(path, fmt::format("it would be frame {} with a \"frame_offset\" of {}", frame,
                             mapping_.frame_offset));
    return std::nullopt;
  }

  std::map<int, fs::path> claim(const fs::path& folder, const std::string& name,
                                const MappedImage& image) {
    if (!image.file) return {};
    std::map<int, fs::path> found = image.file->matches(folder);
    if (!only_.empty()) {
      std::erase_if(found, [&](const auto& match) { return match.second != only_; });
    } else if (found.empty()) {
      warn_(fmt::format("{}: no such file, which the mapping gives for {}",
                        (folder / image.file->text()).string(), name));
    }
    for (const auto& match : found) claimed_.insert(match.second);
    return found;
  }

  void add_mapped(const fs::path& folder, const DumpMapping::Section& section,
                  std::map<int, DumpListing::Files>& frames) {
    for (const auto& [name, image] : section) {
      for (const auto& [number, path] : claim(folder, name, image)) {
        const auto frame = image.file->has_frame() ? frame_of(number, path) : lone_frame_;
        if (frame) add(frames[*frame], name, {path, image.storage});
      }
    }
  }

  void add_folder(const fs::path& folder) {
    if (folder.filename() == "history") {
      for (const fs::path& file : visible_entries(folder)) add_history(file);
    } else if (const auto number = frame_folder_number(folder)) {
      const auto frame = frame_of(*number, folder);
      if (!frame) return;
      for (const fs::path& file : visible_entries(folder)) add_by_name(file, *frame);
    } else if (is_all_digits(folder.filename().string()) && claimed_.empty()) {
      ignore(folder, "a frame's folder has at most four digits");
    }
  }

  /// For a file that has an image's own name. Says why, if it cannot be used.
  [[nodiscard]] std::optional<DumpFile> by_own_name(const fs::path& file,
                                                    const DumpMapping::Section& section) const {
    const std::string name = file.stem().string();
    const DumpStorage& storage = storage_of(section, name);
    const std::string extension = extension_of(file);
    std::string reason;
    if (section.contains(name) && section.at(name).file) {
      reason = fmt::format("the mapping takes {} from {}", name, section.at(name).file->text());
    } else if (extension == ".raw" || extension == ".bin") {
      if (!storage.format) reason = "a raw file needs a mapping that gives its \"format\"";
    } else if (is_raw_file(file)) {
      reason = "it is no PNG, EXR or DDS";
    }
    if (reason.empty()) return DumpFile{file, storage};
    if (!claimed_.contains(file)) ignore(file, reason);
    return std::nullopt;
  }

  void add_by_name(const fs::path& path, int frame) {
    if (is_dump_folder(path)) return;
    const std::string name = path.stem().string();
    const bool spare = !claimed_.contains(path);
    const bool mapped_value = mapping_.values.contains(name);
    if (std::ranges::count(all_target_names, name) > 0) {
      if (const auto file = by_own_name(path, mapping_.targets)) {
        add(listing_.targets[frame], name, *file);
      }
    } else if (mapped_value || (spare && extension_of(path) == ".exr" && is_value_title(name))) {
      if (auto file = by_own_name(path, mapping_.values)) {
        if (!mapped_value) file->storage.encoding.reset();
        add(listing_.values[frame], name, *file);
      }
    } else if (spare && !is_raw_file(path)) {
      ignore(path, "it is named for no target; " + suggest(name, all_target_names));
    }
  }

  void add_history(const fs::path& path) {
    if (is_dump_folder(path)) return;
    const std::string name = path.stem().string();
    if (std::ranges::count(history_targets, name) > 0) {
      if (const auto file = by_own_name(path, mapping_.history)) add(listing_.history, name, *file);
    } else if (!claimed_.contains(path) && !is_raw_file(path)) {
      ignore(path, "it is no part of the history; " + suggest(name, history_targets));
    }
  }

  const DumpMapping& mapping_;
  int lone_frame_;
  const Warn& warn_;
  /// The candidate, if that is one file.
  fs::path only_;
  /// The files that the mapping's patterns have matched.
  std::set<fs::path> claimed_;
  DumpListing listing_;
};

}  // namespace

DumpListing list_dump(const fs::path& candidate, const DumpMapping& mapping, int lone_frame,
                      const Warn& warn) {
  std::error_code error;
  const fs::file_status status = fs::status(candidate, error);
  if (error) fail("{}: cannot read: {}", candidate.string(), error.message());
  DumpLister lister(mapping, lone_frame, warn);
  DumpListing listing =
      fs::is_directory(status) ? lister.of_folder(candidate) : lister.of_file(candidate);
  for (auto& frame : listing.targets) share_depth_stencil(frame.second);
  return listing;
}

}  // namespace assay
