#include "core/srgb.hpp"

#include "core/float_mode.hpp"

namespace assay {
namespace {

/// The bits of the least float that is stored as `code`.
Int threshold_bits(int code) {
  const double exact = srgb_to_linear((code - 0.5) / 255);
  const auto rounded = static_cast<float>(exact);
  return to_bits(rounded) + (static_cast<double>(rounded) < exact ? 1 : 0);
}

SrgbTables make_tables() {
  const DefaultFloatMode mode;
  SrgbTables tables{};
  for (int code = 0; code < 256; ++code) {
    tables.decode[code] = static_cast<float>(srgb_to_linear(code / 255.0));
  }
  int code = 0;
  Int run_start = to_bits(SrgbTables::least);
  for (Int& entry : tables.encode) {
    const Int to_next_code = threshold_bits(code + 1) - run_start;
    entry = to_next_code <= 0x10000 ? (++code << 16) - to_next_code : code << 16;
    run_start += 0x10000;
  }
  return tables;
}

}  // namespace

double srgb_to_linear(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  // base^2.4 is base^2 times its fifth root, which Newton's method approaches from above.
  const double base = (encoded + 0.055) / 1.055;
  const double square = base * base;
  double root = base > 1 ? base : 1;
  for (;;) {
    const double next = (4 * root + square / (root * root * root * root)) / 5;
    if (!(next < root)) return square * root;
    root = next;
  }
}

const SrgbTables& srgb_tables() {
  static const SrgbTables tables = make_tables();
  return tables;
}

}  // namespace assay
