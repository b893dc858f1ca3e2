// Apart from the other hashes, which are also built where there is no libdeflate.

#include <libdeflate.h>

#include "core/hash.hpp"

namespace assay {

std::uint32_t crc32_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace assay
