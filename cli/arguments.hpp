// Kinds of argument that several commands take.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "api/check.hpp"
#include "cli/whole_number.hpp"

namespace assay {

/// Two whole numbers with `separator` between them. One alone serves as both, if `single` allows.
template <class Number>
std::array<Number, 2> parse_pair(const std::string& flag, std::string_view text, char separator,
                                 bool single, std::string_view form) {
  const std::size_t split = text.find(separator);
  const auto number = [&](std::string_view part) {
    const std::optional<Number> value = parse_whole<Number>(part);
    if (!value || (split == std::string_view::npos && !single)) {
      throw CLI::ValidationError(flag, fmt::format("expected {}, not \"{}\"", form, text));
    }
    return *value;
  };
  return {number(text.substr(0, split)), number(text.substr(split + 1))};
}

/// `CLI::Range` alone lets NaN through.
inline CLI::Validator number_between(double low, double high) {
  const auto problem = [](const std::string& text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
  };
  return CLI::Range(low, high) & CLI::Validator(problem, "");
}

inline CLI::Option* add_list(CLI::App& command, const std::string& flag,
                             std::vector<std::string>& list, const std::string& type,
                             const std::string& purpose) {
  return command.add_option(flag, list, purpose)->type_name(type)->allow_extra_args(false);
}

/// An empty path, as from a script's unset variable, must not pass for the flag's absence.
inline CLI::Option* add_path(CLI::App& command, const std::string& flag,
                             std::filesystem::path& path, const std::string& type,
                             const std::string& purpose) {
  const auto keep = [flag, &path](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(flag, "the path is empty");
    path = text;
  };
  return command.add_option_function<std::string>(flag, keep, purpose)->type_name(type);
}

inline void add_size(CLI::App& command, Options& options) {
  const auto keep = [&options](const std::string& text) {
    options.size = parse_pair<std::int64_t>("--size", text, 'x', false, "WxH");
  };
  command.add_option_function<std::string>("--size", keep, "The picture's size")->type_name("WxH");
}

inline void add_frames(CLI::App& command, Options& options, const std::string& purpose) {
  const auto keep = [&options](const std::string& text) {
    options.frames = parse_pair<int>("--frame", text, '-', true, "N or A-B");
  };
  command.add_option_function<std::string>("--frame", keep, purpose)->type_name("N|A-B");
}

inline void add_overrides(CLI::App& command, Options& options) {
  add_list(command, "--set", options.overrides, "/POINTER=VALUE", "Change one value of the scene");
}

inline void add_threads(CLI::App& command, Options& options) {
  command.add_option("--threads", options.threads, "By default, one for each core")
      ->check(CLI::Range(1, 256));
}

inline void add_json(CLI::App& command, bool& as_json) {
  command.add_flag("--json", as_json, "Print the result as JSON");
}

inline void add_isa(CLI::App& command, Options& options) {
  command.add_option("--isa", options.isa,
                     "scalar, sse4, avx2, avx512 or neon. By default the fastest");
}

inline void add_target_choice(CLI::App& command, Options& options) {
  add_list(command, "--targets", options.targets, "GLOB", "Only the targets that match")
      ->delimiter(',');
  command.add_option("--until", options.until, "Stop after this stage, object or material")
      ->type_name("NAME");
}

/// The flags that say how to judge a candidate, beside the `--profile` that `command` has.
inline std::vector<CLI::Option*> add_judging(CLI::App& command, CheckOptions& how) {
  CLI::Option* const profile = command.get_option("--profile");
  profile->each([&how](const std::string& name) { how.profile = name; });
  return {command.add_option("--api", how.api, "Judge by this API's limits, which are looser")
              ->check(CLI::IsMember({"vulkan", "d3d12", "metal"}))
              ->excludes(profile),
          add_path(command, "--mapping", how.mapping, "FILE",
                   "How the dump's files are named and stored"),
          add_list(command, "--external", how.external, "LIST",
                   "Stages, targets, channels or material:NAME that are the candidate's own")
              ->delimiter(',')};
}

}  // namespace assay
