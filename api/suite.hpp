// Many scenes in one run, held to committed hashes. docs/suites.md describes the files.
#pragma once

#include "api/check.hpp"

namespace assay {

struct SuiteOptions {
  enum class Mode { check, update, dry_run };

  Mode mode = Mode::check;
  /// Which part, from 1, and of how many.
  std::array<int, 2> shard{1, 1};
  /// Holds a folder for each case, by its name, in place of the case's own candidate.
  std::filesystem::path candidates;
  /// What is given here replaces each case's own, and `external` adds to it.
  CheckOptions how;
};

/// How a reference differs from its hashes. Each list holds names.
struct ReferenceChange {
  /// It has no hashes yet, and then the lists are empty.
  bool missing = false;
  /// Of "input", "size", "frames" and "overrides".
  std::vector<std::string> settings;
  /// Files, by their paths from the input's folder.
  std::vector<std::string> inputs;
  /// The stages that have another version.
  std::vector<std::string> versions;
  /// Those that have other texels, in the pipeline's order.
  std::vector<std::string> stages;
  std::vector<std::string> targets;
};

struct CaseResult {
  /// `failed` is the candidate's fault, and `changed` the reference's. `updated` is a change whose
  /// hashes have been written.
  enum class Status { passed, failed, changed, updated, error };

  std::string name;
  Status status = Status::passed;
  std::optional<ReferenceChange> change{};
  /// None unless a candidate was judged.
  std::optional<Verdict> verdict{};
  std::string error{};
};

constexpr std::array<std::string_view, 5> names_of(CaseResult::Status /*unused*/) {
  return {"passed", "failed", "changed", "updated", "error"};
}

struct SuiteCase {
  /// Fit to be a file's name.
  std::string name;
  std::filesystem::path input;
  std::optional<std::array<std::int64_t, 2>> size;
  std::optional<std::array<int, 2>> frames;
  std::vector<std::string> overrides;
  /// Or empty.
  std::filesystem::path candidate;
  CheckOptions how;
};

class Suite {
 public:
  /// Throws if the file or the options are bad. Of `options`, only `threads`, `isa` and `warn` are
  /// used.
  Suite(const std::filesystem::path& file, const SuiteOptions& suite, const Options& options);

  /// The shard's, in the file's order.
  [[nodiscard]] const std::vector<SuiteCase>& cases() const { return cases_; }
  /// Bad input is the result's `error`, so that one case cannot stop the others.
  [[nodiscard]] CaseResult run(const SuiteCase& test) const;

 private:
  void run(const SuiteCase& test, CaseResult& result) const;

  std::filesystem::path file_;
  SuiteOptions::Mode mode_;
  Options options_;
  std::vector<SuiteCase> cases_;
};

}  // namespace assay
