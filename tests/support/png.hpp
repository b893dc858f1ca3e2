#pragma once

#include <zlib.h>

#include <string>
#include <vector>

#include "core/image.hpp"

namespace assay::test {

/// A PNG from its parts, for the kinds that assay reads but never writes.
inline std::string png(Size size, char bits, char color_type, const std::string& rows,
                       const std::string& named_chunk = "") {
  const auto big_endian = [](std::size_t n) {
    return std::string{char(n >> 24), char(n >> 16), char(n >> 8), char(n)};
  };
  const auto bytes = [](const std::string& s) { return std::vector<Bytef>(s.begin(), s.end()); };
  const auto chunk = [&](const std::string& named) {
    return big_endian(named.size() - 4) + named +
           big_endian(crc32_z(0, bytes(named).data(), named.size()));
  };
  std::vector<Bytef> packed(compressBound(rows.size()));
  uLongf length = packed.size();
  compress(packed.data(), &length, bytes(rows).data(), rows.size());
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR" + big_endian(size.width) + big_endian(size.height) +
               std::string{bits, color_type, 0, 0, 0}) +
         (named_chunk.empty() ? "" : chunk(named_chunk)) +
         chunk("IDAT" + std::string(packed.data(), packed.data() + length)) + chunk("IEND");
}

}  // namespace assay::test
