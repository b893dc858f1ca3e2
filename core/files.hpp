#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/platform.hpp"

namespace assay {

/// All of a file's bytes. Errors name the file.
std::string read_file(const std::filesystem::path& path);

/// Writes beside `path` first, so that a failure leaves it as it was. Errors name the file.
void replace_file(const std::filesystem::path& path, std::string_view bytes);
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const Append&)>& write);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace assay
