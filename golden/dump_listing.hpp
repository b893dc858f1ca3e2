// Which file of a dump holds which image.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "golden/dump_mapping.hpp"

namespace assay {

struct DumpFile {
  std::filesystem::path path;
  DumpStorage storage;
  /// Of one that is in memory, whose `path` only names it.
  std::optional<std::string_view> bytes{};
};

struct DumpListing {
  using Files = std::map<std::string, DumpFile>;

  /// By frame, and then by name. No frame is empty.
  std::map<int, Files> targets, values;
  Files history;
};

/// `candidate` is a folder or one image. Opens nothing but the headers of depth and stencil files.
DumpListing list_dump(const std::filesystem::path& candidate, const DumpMapping& mapping,
                      int lone_frame, const Warn& warn);

}  // namespace assay
