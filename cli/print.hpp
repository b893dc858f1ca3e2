// Each command's result on stdout, for people or as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "api/assay.hpp"

namespace assay {

void print_json(const nlohmann::ordered_json& json);

void print(const RenderResult& result, const std::filesystem::path& folder, bool as_json);
void print(const ExportResult& result, const std::filesystem::path& folder, bool as_json);
void print(const CheckResult& result, bool as_json);
void print(const BenchResult& result, bool as_json);

}  // namespace assay
