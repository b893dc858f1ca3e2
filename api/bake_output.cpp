#include "api/bake_output.hpp"

#include "core/error.hpp"

namespace assay {

void require_no_input(const std::filesystem::path& output,
                      std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, output, absent))
      fail("{}: is an input too", output.string());
  }
}

Size chosen_size(const Options& options, Size otherwise) {
  if (!options.size) return otherwise;
  return within("--size",
                [&] { return checked_size(options.size->front(), options.size->back()); });
}

}  // namespace assay
