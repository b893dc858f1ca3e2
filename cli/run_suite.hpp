#pragma once

#include "api/suite.hpp"
#include "cli/judge.hpp"

namespace assay {

/// Prints each case as it ends. `reports.html` is a folder, for a page for each that fails.
Exit run_suite(const std::filesystem::path& file, SuiteOptions how, const Options& options,
               const Reports& reports);

}  // namespace assay
