#pragma once

#include "api/check.hpp"

namespace assay {

/// One HTML file that holds its own styles, script and pictures.
std::string report_page(const Verdict& verdict, const std::string& title);

}  // namespace assay
