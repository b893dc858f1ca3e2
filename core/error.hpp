#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

namespace assay {

/// Bad input or usage. The message is complete, and is meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Receives each thing that was left out or substituted, as one sentence that names its file.
using Warn = std::function<void(const std::string&)>;

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `place` (a file or a key) in front of any error from it.
template <class Work>
decltype(auto) within(const std::filesystem::path& place, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail("{}: {}", place.string(), error.what());
  }
}

}  // namespace assay
