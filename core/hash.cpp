#include "core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>

namespace assay {
namespace {

std::string to_hex(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string hash_bytes(std::string_view bytes) {
  return to_hex(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_texels(const Image& image) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  for (int y = 0; y < image.size().height; ++y) {
    XXH3_128bits_update(state.get(), image.row(y).data(), image.row(y).size());
  }
  return to_hex(XXH3_128bits_digest(state.get()));
}

}  // namespace assay
