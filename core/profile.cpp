#include "core/profile.hpp"

#include "core/names.hpp"

namespace assay {

Profile find_profile(std::string_view name) {
  return all_profiles[index_of_name(name, names_of(Device{}))];
}

}  // namespace assay
