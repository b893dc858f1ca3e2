// Each command's result on stdout, for people or as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "api/assay.hpp"

namespace assay {

/// As "1 image" or "2 images".
std::string counted(std::size_t count, std::string_view thing);
std::string frame_range(std::array<int, 2> frames);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Without the spaces at its end.
void print_line(std::string line);
/// Makes each `printable` first.
void print_lines(const std::vector<std::string>& lines, std::string_view indent = "");
void print_json(const nlohmann::ordered_json& json);

void print(const RenderResult& result, const std::filesystem::path& folder, bool as_json);
void print(const ExportResult& result, const std::filesystem::path& folder, bool as_json);
void print(const CheckResult& result, bool as_json);

}  // namespace assay
