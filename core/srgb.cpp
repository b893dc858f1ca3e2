#include "core/srgb.hpp"

#include <algorithm>

#include "core/float_mode.hpp"
#include "core/measured_srgb.hpp"

namespace assay {
namespace {

/// The bits of the least float that is stored as a higher code than `code`.
Int threshold_bits(int code, Device device) {
  if (code == 255) return to_bits(2.0F);
  switch (device) {
    case Device::nvidia: return to_bits(to_float(measured::nvidia_srgb_thresholds[code]) / 65536);
    case Device::lavapipe: return measured::lavapipe_srgb_thresholds[code];
    case Device::swiftshader: return measured::swiftshader_srgb_thresholds[code];
    case Device::neutral: break;
  }
  const double exact = srgb_to_linear((code + 0.5) / 255);
  const auto rounded = static_cast<float>(exact);
  return to_bits(rounded) + (static_cast<double>(rounded) < exact ? 1 : 0);
}

/// NVIDIA's decoded values have a last place of 2^(this - 14).
int nvidia_last_place(int code) {
  const auto& steps = nvidia_srgb_steps;
  return static_cast<int>(std::ranges::upper_bound(steps, code) - steps.begin());
}

float decoded_value(int code, Device device) {
  const double exact = srgb_to_linear(code / 255.0);
  const float c = to_float(code);
  switch (device) {
    case Device::nvidia: {
      const double places = 16384 >> nvidia_last_place(code);
      return static_cast<float>(std::floor(exact * places + 0.5) / places);
    }
    case Device::lavapipe:
      if (code <= 15) return c * (1 / (12.6F * 255));
      return fused(fused(c * c, 0.3012F / (255 * 255 * 255), 0.003F / 255), c,
                   fused(c * c, 0.6935F / (255 * 255), 0.0023F));
    case Device::swiftshader:
      return to_float(measured::swiftshader_srgb_values[code]) * (1.0F / 65280);
    case Device::neutral: break;
  }
  return static_cast<float>(exact);
}

SrgbTables make_tables(Device device) {
  const DefaultFloatMode mode;
  SrgbTables tables{};
  for (int code = 0; code < 256; ++code) {
    const float value = tables.decode[code] = decoded_value(code, device);
    tables.alpha_thresholds[code] =
        code < 255 ? to_float(measured::nvidia_srgb_alpha_thresholds[code]) / 65536 : 2;
    const auto held = static_cast<int>(
        std::floor(static_cast<double>(decoded_value(code, Device::neutral)) * 65535 + 0.5));
    Int& filtered = tables.filtered[held >> SrgbTables::spare_bits] = to_bits(value);
    if (device == Device::nvidia) filtered |= nvidia_last_place(code);
    if (device == Device::swiftshader) filtered = to_bits(round_even(value * 65280));
  }
  int code = 0;
  Int run_start = to_bits(SrgbTables::least);
  for (Int& entry : tables.encode) {
    const Int to_next_code = threshold_bits(code, device) - run_start;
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

const SrgbTables& srgb_tables(const Profile& profile) {
  static const std::array tables{make_tables(Device::neutral), make_tables(Device::nvidia),
                                 make_tables(Device::lavapipe), make_tables(Device::swiftshader)};
  return tables[static_cast<std::size_t>(profile.device)];
}

}  // namespace assay
