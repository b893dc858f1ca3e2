// What the commands of `assay bake` share.
#pragma once

#include "cli/arguments.hpp"

namespace assay {

/// What a tool's arguments are parsed into. Its callback keeps it alive.
template <class Bake>
struct BakeRequest {
  Bake bake;
  std::filesystem::path output;
  bool as_json = false;
};

inline CLI::Option* add_paths(CLI::App& command, const std::string& flag,
                              std::vector<std::filesystem::path>& paths,
                              const std::string& purpose) {
  return command.add_option_function<std::vector<std::string>>(
      flag,
      [&paths](const std::vector<std::string>& given) { paths.assign(given.begin(), given.end()); },
      purpose);
}

/// `glass`, `environment` and `light2d`.
void add_light_bakes(CLI::App& tools, Options& options);

}  // namespace assay
