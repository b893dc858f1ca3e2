#include "core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <cerrno>
#include <fstream>
#include <memory>

#include "core/error.hpp"

namespace assay {
namespace {

std::string to_hex(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

class PiecewiseHash {
 public:
  PiecewiseHash() { XXH3_128bits_reset(state_.get()); }

  void add(const void* bytes, std::size_t count) {
    XXH3_128bits_update(state_.get(), bytes, count);
  }
  [[nodiscard]] std::string finish() const { return to_hex(XXH3_128bits_digest(state_.get())); }

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(),
                                                                  XXH3_freeState};
};

}  // namespace

std::string hash_bytes(std::string_view bytes) {
  return to_hex(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_file(const std::filesystem::path& path) {
  PiecewiseHash hash;
  std::ifstream file(path, std::ios::binary);
  std::string piece(std::size_t{1} << 16, '\0');
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    hash.add(piece.data(), file.gcount());
  }
  if (!file.eof()) {
    fail("{}: cannot read: {}", path.string(), std::generic_category().message(errno));
  }
  return hash.finish();
}

std::string hash_texels(const Image& image) {
  PiecewiseHash hash;
  for (int y = 0; y < image.size().height; ++y) hash.add(image.row(y).data(), image.row(y).size());
  return hash.finish();
}

}  // namespace assay
