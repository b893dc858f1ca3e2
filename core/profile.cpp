#include "core/profile.hpp"

#include "core/error.hpp"

namespace assay {

Profile find_profile(std::string_view name) {
  if (name != neutral_profile.name) {
    fail(R"(there is no profile "{}"; this version has only "{}")", name, neutral_profile.name);
  }
  return neutral_profile;
}

}  // namespace assay
