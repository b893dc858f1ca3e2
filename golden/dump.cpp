#include "golden/dump.hpp"

#include <set>

#include "core/files.hpp"
#include "golden/dump_codes.hpp"
#include "golden/dump_listing.hpp"
#include "golden/dump_values.hpp"
#include "golden/manifest.hpp"

namespace assay {
namespace {

const DumpFile* listed_file(const std::map<int, DumpListing::Files>& frames, int frame,
                            std::string_view name) {
  const auto files = frames.find(frame);
  if (files == frames.end()) return nullptr;
  const auto file = files->second.find(std::string(name));
  return file == files->second.end() ? nullptr : &file->second;
}

DumpedImage read_listed_target(const DumpFile& file, const TargetInfo& target, Size size) {
  const std::string read = file.bytes ? "" : read_file(file.path);
  const std::string_view bytes = file.bytes.value_or(read);
  DumpedImage image = within(file.path, [&] {
    return to_target_codes(open_dumped(bytes, file, target.format, size), target,
                           file.storage.encoding);
  });
  image.file = file.path;
  return image;
}

}  // namespace

struct Dump::Index {
  std::filesystem::path folder;
  DumpMapping mapping;
  DumpListing listing;

  [[nodiscard]] const DumpFile& require(const std::map<int, DumpListing::Files>& frames, int frame,
                                        std::string_view name) const {
    const DumpFile* const file = listed_file(frames, frame, name);
    if (file == nullptr) fail("{}: has no {} of frame {}", folder.string(), name, frame);
    return *file;
  }
};

Dump::Dump(const std::filesystem::path& folder, const std::filesystem::path& mapping,
           int lone_frame, const Warn& warn)
    : index_(std::make_unique<Index>()) {
  index_->folder = folder;
  std::error_code error;
  if (std::filesystem::exists(folder / manifest_name, error)) {
    index_->mapping.device = read_dump_manifest(folder / manifest_name, warn);
  }
  if (!mapping.empty()) index_->mapping = read_dump_mapping(mapping, index_->mapping.device);
  index_->listing = list_dump(folder, index_->mapping, lone_frame, warn);
}

Dump::Dump(int frame, std::map<std::string, DumpFile> targets) : index_(std::make_unique<Index>()) {
  if (!targets.empty()) index_->listing.targets[frame] = std::move(targets);
}

Dump::~Dump() = default;

const DumpDevice& Dump::device() const { return index_->mapping.device; }

const std::vector<std::string>& Dump::external() const { return index_->mapping.external; }

std::vector<int> Dump::frames() const {
  std::set<int> numbers;
  for (const auto& frame : index_->listing.targets) numbers.insert(frame.first);
  for (const auto& frame : index_->listing.values) numbers.insert(frame.first);
  return {numbers.begin(), numbers.end()};
}

bool Dump::has(int frame, const TargetInfo& target) const {
  return listed_file(index_->listing.targets, frame, target.name) != nullptr;
}

DumpedImage Dump::read(int frame, const TargetInfo& target, Size size) const {
  return read_listed_target(index_->require(index_->listing.targets, frame, target.name), target,
                            size);
}

std::optional<DumpedImage> Dump::read_history(const TargetInfo& target, Size size) const {
  const auto file = index_->listing.history.find(std::string(target.name));
  if (file == index_->listing.history.end()) return std::nullopt;
  return read_listed_target(file->second, target, size);
}

std::vector<std::string> Dump::values(int frame) const {
  std::vector<std::string> titles;
  const auto files = index_->listing.values.find(frame);
  if (files == index_->listing.values.end()) return titles;
  for (const auto& file : files->second) titles.push_back(file.first);
  return titles;
}

DumpedValue Dump::read_value(int frame, const std::string& title, Size size) const {
  const DumpFile& file = index_->require(index_->listing.values, frame, title);
  const std::string bytes = read_file(file.path);
  DumpedValue value = within(file.path, [&] {
    return to_named_value(open_dumped(bytes, file, watched_format, size), file.storage);
  });
  value.file = file.path;
  return value;
}

}  // namespace assay
