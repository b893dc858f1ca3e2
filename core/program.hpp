// How a program ends when something is thrown.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <system_error>

namespace assay {

/// Prints the exception that is being handled, and gives the exit status for bad input.
inline int report_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    std::fputs("error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    const bool thread = std::string_view(error.what()).starts_with("pthread_create");
    std::fprintf(stderr, "error: %s%s\n", thread ? "out of memory or threads: " : "", error.what());
  }
  return 2;
}

/// What `run` gives, unless it throws or its output is lost.
template <class Run>
int exit_status_of(Run run) {
  // TBB's threads start each other, and nothing can catch what they throw when that fails.
  std::set_terminate([] {
    if (std::current_exception()) std::_Exit(report_exception());
    std::abort();
  });
  try {
    const int status = run();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the standard output");
    }
    return status;
  } catch (const std::exception&) {
    return report_exception();
  }
}

}  // namespace assay
