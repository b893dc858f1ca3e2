#include "core/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {

std::string read_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) fail("{}: cannot read: {}", path.string(), error.message());
  if (size > limits::file_bytes) fail("{}: larger than the limit of 2 GiB", path.string());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    fail("{}: cannot read: {}", path.string(), std::generic_category().message(errno));
  }
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  replace_file(path, [&](const Append& append) { append(bytes); });
}

void replace_file(const std::filesystem::path& path,
                  const std::function<void(const Append&)>& write) {
  const std::filesystem::path partial = path.string() + ".assay-partial";
  std::error_code error;
  try {
    write_file(partial, write);
    std::filesystem::rename(partial, path, error);
    if (error) fail("{}: cannot replace: {}", path.string(), error.message());
  } catch (const Error&) {
    std::filesystem::remove(partial, error);
    throw;
  }
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  return extension;
}

}  // namespace assay
