#pragma once

#include "api/suite.hpp"

namespace assay {

/// With the defaults applied, and paths from the working directory. Errors name the file and key.
std::vector<SuiteCase> read_suite(const std::filesystem::path& file, const Options& options);

}  // namespace assay
