#include "api/suite.hpp"

#include "api/suite_file.hpp"
#include "api/suite_hashes.hpp"
#include "core/error.hpp"
#include "core/profile.hpp"

namespace assay {
namespace {

/// It has a file for each case, so that shards never write the same one.
std::filesystem::path hashes_folder(std::filesystem::path suite) {
  return suite.replace_extension(".hashes");
}

void warn_of_stray_hashes(const std::filesystem::path& suite, std::span<const SuiteCase> cases,
                          const Warn& warn) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(hashes_folder(suite), absent)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() == ".json" &&
        std::ranges::count(cases, file.stem().string(), &SuiteCase::name) == 0) {
      warn(file.string() + ": belongs to no case, and can be removed");
    }
  }
}

SuiteCase with_options(SuiteCase test, const SuiteOptions& suite) {
  if (!suite.candidates.empty()) test.candidate = suite.candidates / test.name;
  CheckOptions how = suite.how;
  if (how.profile.empty() && how.api.empty()) {
    how.profile = test.how.profile;
    how.api = test.how.api;
  }
  if (how.mapping.empty()) how.mapping = test.how.mapping;
  how.external.insert(how.external.begin(), test.how.external.begin(), test.how.external.end());
  test.how = std::move(how);
  return test;
}

}  // namespace

Suite::Suite(const std::filesystem::path& file, const SuiteOptions& suite, const Options& options)
    : file_(file), mode_(suite.mode) {
  options_.threads = options.threads;
  options_.isa = options.isa;
  options_.warn = options.warn;
  const auto [shard, shards] = suite.shard;
  if (shard < 1 || shard > shards) {
    fail("--shard: I/N needs an I from 1 to N, not {}/{}", shard, shards);
  }
  if (!suite.how.profile.empty()) {
    within("--profile", [&] { return find_profile(suite.how.profile); });
  }
  const std::vector<SuiteCase> all = read_suite(file, options);
  warn_of_stray_hashes(file, all, options.warn);
  // Neighbours tend to cost alike, so dealing them out in turn balances the shards.
  for (std::size_t i = shard - 1; i < all.size(); i += shards) {
    cases_.push_back(with_options(all[i], suite));
  }
}

CaseResult Suite::run(const SuiteCase& test) const {
  CaseResult result{test.name};
  try {
    run(test, result);
  } catch (const std::exception& error) {
    result.status = CaseResult::Status::error;
    result.error = error.what();
  }
  return result;
}

void Suite::run(const SuiteCase& test, CaseResult& result) const {
  using Mode = SuiteOptions::Mode;
  Options options = options_;
  options.size = test.size;
  options.frames = test.frames;
  options.overrides = test.overrides;

  const std::filesystem::path file = hashes_folder(file_) / (test.name + ".json");
  std::optional<CaseHashes> before;
  try {
    if (std::filesystem::exists(file)) before = read_hashes(file);
  } catch (const Error& error) {
    // An update is the way out of a bad merge.
    if (mode_ == Mode::check) throw;
    options.warn(error.what());
  }
  const CaseHashes now = hash_reference(test.input, absolute(file_).parent_path(), options);
  if (before != now) {
    result.change = before ? compare_hashes(*before, now) : ReferenceChange{};
    result.change->missing = !before;
    if (mode_ == Mode::update) write_hashes(file, now);
    result.status =
        mode_ == Mode::update ? CaseResult::Status::updated : CaseResult::Status::changed;
    return;
  }
  if (mode_ != Mode::check || test.candidate.empty()) return;
  if (!is_directory(test.candidate)) {
    fail("{}: the candidate is missing: there is no such folder", test.candidate.string());
  }
  result.verdict = check(test.input, test.candidate, test.how, options);
  if (!result.verdict->failures.empty()) result.status = CaseResult::Status::failed;
}

}  // namespace assay
