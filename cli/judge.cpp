#include "cli/judge.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/junit.hpp"
#include "cli/print.hpp"
#include "cli/report_file.hpp"
#include "cli/report_page.hpp"
#include "cli/verdict_json.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {

Exit judge(const std::filesystem::path& golden, const std::filesystem::path& candidate,
           CheckOptions how, const Options& options, const Reports& reports) {
  ReportFile junit(reports.junit);
  ReportFile html(reports.html);
  how.illustrate = html.wanted();
  const Verdict verdict = check(golden, candidate, how, options);
  if (reports.json) {
    print_json(verdict_json(verdict));
  } else {
    print_lines(verdict_lines(verdict));
  }
  if (junit.wanted()) junit.write(junit_xml({{candidate.string(), junit_cases(verdict)}}));
  if (html.wanted()) {
    html.write(
        report_page(verdict, fmt::format("{} against {}", candidate.string(), golden.string())));
  }
  return verdict.failures.empty() ? success : check_failed;
}

Exit judge_exactly(const std::filesystem::path& golden, const std::filesystem::path& candidate,
                   const Options& options, const Reports& reports) {
  ReportFile junit(reports.junit);
  const CheckResult result = check_exact(golden, candidate, options);
  print(result, reports.json);
  if (junit.wanted()) junit.write(junit_xml({{candidate.string(), junit_cases(result)}}));
  return result.failures.empty() ? success : check_failed;
}

}  // namespace assay
