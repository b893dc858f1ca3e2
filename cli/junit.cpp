#include "cli/junit.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/print.hpp"
#include "cli/trace_lines.hpp"
#include "cli/verdict_lines.hpp"

namespace assay {
namespace {

/// XML has no way at all to write control characters, U+FFFE, U+FFFF or bytes that are not UTF-8.
std::string xml_text(const std::string& raw) {
  using Text = nlohmann::ordered_json;
  auto text = Text::parse(Text(printable(raw)).dump(-1, ' ', false, Text::error_handler_t::replace))
                  .get<std::string>();
  constexpr std::array<std::array<std::string_view, 2>, 6> escapes{{{"&", "&amp;"},
                                                                    {"<", "&lt;"},
                                                                    {">", "&gt;"},
                                                                    {"\"", "&quot;"},
                                                                    {"\uFFFE", "\uFFFD"},
                                                                    {"\uFFFF", "\uFFFD"}}};
  for (const auto& [from, to] : escapes) text = replaced(text, from, to);
  return text;
}

std::string image_name(int frame, const std::string& target) {
  return fmt::format("{:04}{}{}", frame, target.empty() ? "" : "/", target);
}

std::string counts_xml(const std::vector<JunitCase>& cases) {
  using enum JunitCase::Result;
  const auto count = [&](auto result) {
    return std::ranges::count(cases, result, &JunitCase::result);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", cases.size(),
                     count(failure), count(error), count(skipped));
}

std::string case_xml(const std::string& suite, const JunitCase& test) {
  const std::string start =
      fmt::format(R"(    <testcase classname="{}" name="{}")", suite, xml_text(test.name));
  if (test.result == JunitCase::Result::passed) return start + "/>\n";
  std::string body;
  for (const std::string& line : test.lines) body += xml_text(line) + "\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                     name_of(test.result), xml_text(test.message), body);
}

}  // namespace

std::vector<JunitCase> junit_cases(const Verdict& verdict) {
  std::vector<JunitCase> cases;
  for (const FrameVerdict& frame : verdict.frames) {
    for (const TargetVerdict& target : frame.targets) {
      JunitCase& test = cases.emplace_back(JunitCase{image_name(frame.frame, target.target)});
      if (target.outcome == Outcome::passed) continue;
      test.result = target.outcome == Outcome::failed ? JunitCase::Result::failure
                                                      : JunitCase::Result::skipped;
      test.message = name_of(target.outcome);
      if (!target.note.empty()) test.message += ": " + target.note;
    }
  }
  for (const CheckFailure& failure : verdict.failures) {
    const std::string name = image_name(failure.frame, failure.target);
    const auto found = std::ranges::find(cases, name, &JunitCase::name);
    JunitCase& test = found != cases.end() ? *found : cases.emplace_back(JunitCase{name});
    test.result = JunitCase::Result::failure;
    if (test.lines.empty()) test.message = failure.description;
    std::ranges::move(failure_lines(failure), std::back_inserter(test.lines));
  }
  return cases;
}

std::vector<JunitCase> junit_cases(const CheckResult& result) {
  std::vector<JunitCase> cases;
  cases.reserve(result.failures.size());
  for (const CheckResult::Failure& failure : result.failures) {
    cases.push_back({image_name(failure.frame, failure.target), JunitCase::Result::failure,
                     failure.description});
  }
  if (result.compared > cases.size()) cases.push_back({"identical images"});
  return cases;
}

std::string junit_xml(const std::vector<JunitSuite>& suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"assay\">\n";
  for (const JunitSuite& suite : suites) {
    const std::string name = xml_text(suite.name);
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", name, counts_xml(suite.cases));
    for (const JunitCase& test : suite.cases) xml += case_xml(name, test);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace assay
