#include "cli/run_suite.hpp"

#include <fmt/format.h>

#include "cli/junit.hpp"
#include "cli/print.hpp"
#include "cli/report_file.hpp"
#include "cli/report_page.hpp"
#include "cli/trace_json.hpp"
#include "cli/verdict_json.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {
namespace {

using Status = CaseResult::Status;
using Mode = SuiteOptions::Mode;

std::string case_heading(const CaseResult& result, Mode mode) {
  if (result.status == Status::error) return "ERROR: " + result.error;
  if (result.verdict) return closing_line(*result.verdict, summarise(*result.verdict));
  if (!result.change) {
    return mode == Mode::check ? "passed: the reference is unchanged, and there is no candidate"
                               : "unchanged";
  }
  const bool missing = result.change->missing;
  if (mode == Mode::update) return missing ? "added" : "updated";
  if (mode == Mode::dry_run) return missing ? "would be added" : "would be updated";
  return missing ? "CHANGED: the reference has no hashes. --update writes them"
                 : "CHANGED: the reference has changed. --update accepts that";
}

std::vector<std::string> case_lines(const CaseResult& result) {
  std::vector<std::string> lines;
  if (result.status == Status::failed) {
    lines = verdict_lines(*result.verdict);
    // The heading has the closing line.
    lines.pop_back();
  } else if (result.verdict && !result.verdict->measured) {
    lines = {bounds_line(*result.verdict)};
  }
  if (!result.change || result.change->missing) return lines;
  const auto add = [&](const char* label, const std::vector<std::string>& names) {
    if (!names.empty()) lines.push_back(fmt::format("{:<16}{}", label, fmt::join(names, ", ")));
  };
  add("settings", result.change->settings);
  add("inputs", result.change->inputs);
  add("stage versions", result.change->versions);
  add("stages", result.change->stages);
  add("targets", result.change->targets);
  return lines;
}

Ordered case_json(const CaseResult& result) {
  Ordered json{{"name", result.name},
               {"status", name_of(result.status)},
               {"error", result.status == Status::error ? Ordered(result.error) : Ordered()},
               {"change", nullptr},
               {"check", result.verdict ? verdict_json(*result.verdict) : Ordered()}};
  if (const auto& change = result.change) {
    json["change"] = {{"missing", change->missing}, {"settings", change->settings},
                      {"inputs", change->inputs},   {"versions", change->versions},
                      {"stages", change->stages},   {"targets", change->targets}};
  }
  return json;
}

Exit case_exit(const CaseResult& result, Mode mode) {
  if (result.status == Status::error) return bad_input;
  if (result.status == Status::changed && mode == Mode::check) return bad_input;
  return result.status == Status::failed ? check_failed : success;
}

JunitSuite case_junit(const CaseResult& result, Mode mode) {
  JunitSuite suite{result.name, {{"reference"}}};
  if (case_exit(result, mode) == bad_input) {
    suite.cases = {{result.change ? "reference" : "input", JunitCase::Result::error,
                    case_heading(result, mode), case_lines(result)}};
  }
  if (result.verdict) {
    std::ranges::move(junit_cases(*result.verdict), std::back_inserter(suite.cases));
  }
  return suite;
}

/// Also clears the pages of an earlier run, but not another shard's.
void prepare_pages(const std::filesystem::path& folder, std::span<const SuiteCase> cases) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw std::system_error(error, folder.string() + ": cannot create");
  for (const SuiteCase& test : cases) const ReportFile unwritten(folder / (test.name + ".html"));
}

std::string suite_closing(const Ordered& counts, std::size_t cases, Mode mode) {
  std::string line = counted(cases, "case");
  const char* separator = ":";
  for (const auto& count : counts.items()) {
    if (count.value() == 0) continue;
    const bool unchanged = mode != Mode::check && count.key() == name_of(Status::passed);
    line += fmt::format("{} {} {}", std::exchange(separator, ","), count.value().get<int>(),
                        unchanged ? "unchanged" : count.key());
  }
  return mode == Mode::dry_run ? line + "; nothing was written" : line;
}

}  // namespace

Exit run_suite(const std::filesystem::path& file, SuiteOptions how, const Options& options,
               const Reports& reports) {
  ReportFile junit(reports.junit);
  how.how.illustrate = !reports.html.empty();
  const Suite suite(file, how, options);
  if (how.how.illustrate) prepare_pages(reports.html, suite.cases());

  Exit status = success;
  Ordered counts;
  for (const std::string_view name : names_of(Status{})) counts[std::string(name)] = 0;
  Ordered cases = Ordered::array();
  std::vector<JunitSuite> tests;
  for (const SuiteCase& test : suite.cases()) {
    const CaseResult result = suite.run(test);
    status = std::max(status, case_exit(result, how.mode));
    ++counts[std::string(name_of(result.status))].get_ref<std::int64_t&>();
    tests.push_back(case_junit(result, how.mode));
    if (reports.json) {
      cases.push_back(case_json(result));
    } else {
      print_lines({result.name + ": " + case_heading(result, how.mode)});
      print_lines(case_lines(result), "  ");
      std::fflush(stdout);
    }
    if (how.how.illustrate && result.status == Status::failed) {
      ReportFile(reports.html / (test.name + ".html"))
          .write(report_page(*result.verdict, test.name));
    }
  }

  if (reports.json) {
    print_json({{"passed", status == success},
                {"shard", how.shard},
                {"counts", counts},
                {"cases", cases}});
  } else {
    print_line(suite_closing(counts, suite.cases().size(), how.mode));
  }
  if (junit.wanted()) junit.write(junit_xml(tests));
  return status;
}

}  // namespace assay
