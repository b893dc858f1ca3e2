// What a suite keeps of a case's reference, in place of its images.
#pragma once

#include <map>

#include "api/suite.hpp"

namespace assay {

struct CaseHashes {
  /// From the suite's folder.
  std::string input;
  std::array<int, 2> size{};
  std::vector<std::string> overrides;
  std::map<std::string, int> stage_versions;
  /// By path from the input's folder.
  std::map<std::string, std::string> files;
  /// By the frame's four digits, and then by target.
  std::map<std::string, std::map<std::string, std::string>> frames;

  bool operator==(const CaseHashes&) const = default;
};

/// Renders `input`. `folder` is the suite's, and absolute.
CaseHashes hash_reference(const std::filesystem::path& input, const std::filesystem::path& folder,
                          const Options& options);

CaseHashes read_hashes(const std::filesystem::path& file);
/// Replaces the file in one step.
void write_hashes(const std::filesystem::path& file, const CaseHashes& hashes);

ReferenceChange compare_hashes(const CaseHashes& before, const CaseHashes& now);

}  // namespace assay
