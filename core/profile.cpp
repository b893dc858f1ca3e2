#include "core/profile.hpp"

#include "core/names.hpp"

namespace assay {

Profile find_profile(std::string_view name) {
  return all_profiles[index_of_name(name, names_of(Device{}))];
}

Profile unmeasured_profile(GraphicsApi api) {
  Profile profile;
  Leeway& leeway = profile.leeway;
  leeway.measured = false;
  if (api == GraphicsApi::d3d12) {
    leeway.subpixel_bits = leeway.subtexel_bits = leeway.mipmap_bits = 8;
    leeway.rounding = leeway.filter_codes = 0.6F;
  }
  return profile;
}

}  // namespace assay
