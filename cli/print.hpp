// Each command's result on stdout, for people or as JSON.
#pragma once

#include "api/assay.hpp"

namespace assay {

void print(const RenderResult& result, const std::filesystem::path& folder, bool as_json);
void print(const CheckResult& result, bool as_json);
void print(const BenchResult& result, bool as_json);

}  // namespace assay
