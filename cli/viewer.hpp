// `assay view`: the page in cli/page, and the requests that it makes.
#pragma once

#include "api/assay.hpp"

namespace assay {

/// Prints the page's address, and serves it on loopback until the program is stopped. Port 0 is
/// any that is free.
void serve_viewer(const std::filesystem::path& input, const Options& options, int port,
                  bool as_json);

}  // namespace assay
