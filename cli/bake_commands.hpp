// `assay bake` and its tools.
#pragma once

#include "api/assay.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace assay {

/// `options` must outlive `app`.
void add_bake_commands(CLI::App& app, Options& options);

}  // namespace assay
