#include "cli/print.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/trace_lines.hpp"

namespace assay {
namespace {

using Json = nlohmann::ordered_json;

}  // namespace

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string frame_range(std::array<int, 2> frames) {
  const auto [first, last] = frames;
  return first == last ? fmt::format("frame {}", first)
                       : fmt::format("frames {} to {}", first, last);
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

void print_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  fmt::print("{}\n", line);
}

void print_lines(const std::vector<std::string>& lines, std::string_view indent) {
  for (const std::string& line : lines) print_line(std::string(indent) + printable(line));
}

void print_json(const nlohmann::ordered_json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print(const RenderResult& result, const std::filesystem::path& folder, bool as_json) {
  if (as_json) {
    return print_json({{"folder", folder.string()},
                       {"size", result.size},
                       {"frames", result.frames},
                       {"targets", result.targets},
                       {"watched", result.watched},
                       {"loading_ms", result.loading_ms},
                       {"rendering_ms", result.rendering_ms},
                       {"writing_ms", result.writing_ms}});
  }
  fmt::print(
      "{}: {} at {}x{}, {}\n", folder.string(),
      counted(result.targets.size(), "target") +
          (result.watched.empty() ? "" : " and " + counted(result.watched.size(), "watched value")),
      result.size[0], result.size[1], frame_range(result.frames));
}

void print(const ExportResult& result, const std::filesystem::path& folder, bool as_json) {
  if (as_json) {
    return print_json({{"folder", folder.string()},
                       {"size", result.size},
                       {"frames", result.frames},
                       {"files", result.files},
                       {"bytes", result.bytes}});
  }
  fmt::print("{}: {} at {}x{}, in {} of {:.1f} MB\n", folder.string(), frame_range(result.frames),
             result.size[0], result.size[1], counted(result.files, "file"),
             static_cast<double>(result.bytes) / 1e6);
}

void print(const CheckResult& result, bool as_json) {
  if (as_json) {
    Json failures = Json::array();
    for (const CheckResult::Failure& failure : result.failures) {
      failures.push_back({{"frame", failure.frame},
                          {"target", failure.target},
                          {"pixel", failure.pixel ? Json(*failure.pixel) : Json()},
                          {"differing_pixels", failure.differing_pixels},
                          {"description", failure.description}});
    }
    return print_json({{"passed", failures.empty()},
                       {"compared", result.compared},
                       {"first_failure", failures.empty() ? Json() : failures.front()},
                       {"failures", failures}});
  }
  for (const CheckResult::Failure& failure : result.failures) {
    fmt::print("frame {}, {}: {}\n", failure.frame, failure.target, failure.description);
  }
  if (result.failures.empty()) {
    fmt::print("passed: {} identical\n", counted(result.compared, "image"));
  } else {
    fmt::print("FAILED: {} of {}\n", result.failures.size(), counted(result.compared, "image"));
  }
}

}  // namespace assay
