// JUnit XML, which CI services show as test results.
#pragma once

#include "api/check.hpp"

namespace assay {

struct JunitCase {
  /// The last three are the names of their elements.
  enum class Result { passed, failure, error, skipped };

  std::string name;
  Result result = Result::passed;
  std::string message{};
  std::vector<std::string> lines{};
};

constexpr std::array<std::string_view, 4> names_of(JunitCase::Result /*unused*/) {
  return {"passed", "failure", "error", "skipped"};
}

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
};

/// One for each frame and target.
std::vector<JunitCase> junit_cases(const Verdict& verdict);
/// One for each image that differs, and one for all that do not.
std::vector<JunitCase> junit_cases(const CheckResult& result);

std::string junit_xml(const std::vector<JunitSuite>& suites);

}  // namespace assay
