#pragma once

#include <filesystem>
#include <string>

namespace assay {

/// All of a file's bytes. Errors name the file.
std::string read_file(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace assay
