// Dumped files built from their formats' specifications, without assay's writers.
#pragma once

#include <bit>

#include "core/texel_codes.hpp"
#include "golden/dump.hpp"
#include "tests/support/png.hpp"
#include "tests/support/support.hpp"

namespace assay::test::dumps {

template <class Word = std::uint32_t>
std::string little(std::initializer_list<Word> words) {
  return {reinterpret_cast<const char*>(words.begin()), words.size() * sizeof(Word)};
}

inline std::string octets(std::initializer_list<std::uint8_t> bytes) { return little(bytes); }
inline std::string shorts(std::initializer_list<std::uint16_t> words) { return little(words); }
inline std::string floats(std::initializer_list<float> values) { return little(values); }
inline std::string words(std::initializer_list<std::uint32_t> values) { return little(values); }

inline std::string grey_png(std::uint8_t code) { return png({1, 1}, 8, 0, octets({0, code})); }

/// `format` is DDS_PIXELFORMAT after its size: flags, FourCC, bit count and four masks.
inline std::string legacy_dds(Size size, std::string format, const std::string& rest,
                              std::uint32_t levels = 1) {
  format.resize(28);
  return "DDS " + words({124, 0x100F}) + little<int>({size.height, size.width, 0, 1}) +
         words({levels}) + std::string(44, '\0') + words({32}) + format +
         words({0x1000, 0, 0, 0, 0}) + rest;
}

inline std::string dx10_dds(Size size, std::uint32_t dxgi, const std::string& texels,
                            std::uint32_t levels = 1) {
  return legacy_dds(size, words({4}) + "DX10", words({dxgi, 3, 0, 1, 0}) + texels, levels);
}

enum ExrType { exr_uint, exr_half, exr_float };

struct ExrPlane {
  std::string name;
  ExrType type;
  /// Row after row.
  std::string samples;
};

/// Left, top, right and bottom, all inside.
using ExrBox = std::array<int, 4>;

/// `planes` must be in the order of their names. The rows are stored plainly, whatever
/// `compression` says.
inline std::string windowed_exr(const ExrBox& data, const ExrBox& display,
                                const std::vector<ExrPlane>& planes, std::uint8_t compression = 0) {
  const auto attribute = [](const std::string& name, const char* type, const std::string& value) {
    return name + '\0' + type + '\0' + little<int>({static_cast<int>(value.size())}) + value;
  };
  const auto box = [](const ExrBox& b) { return little<int>({b[0], b[1], b[2], b[3]}); };
  std::string channels;
  for (const ExrPlane& plane : planes) {
    channels += plane.name + '\0' + little<int>({plane.type, 0, 1, 1});
  }
  std::string file = words({20000630, 2}) + attribute("channels", "chlist", channels + '\0') +
                     attribute("compression", "compression", octets({compression})) +
                     attribute("dataWindow", "box2i", box(data)) +
                     attribute("displayWindow", "box2i", box(display)) +
                     attribute("lineOrder", "lineOrder", octets({0})) +
                     attribute("pixelAspectRatio", "float", floats({1})) +
                     attribute("screenWindowCenter", "v2f", floats({0, 0})) +
                     attribute("screenWindowWidth", "float", floats({1})) + '\0';
  const int height = data[3] - data[1] + 1;
  const std::size_t start = file.size() + sizeof(std::uint64_t) * height;
  std::string chunks;
  for (int y = 0; y < height; ++y) {
    file += little<std::uint64_t>({start + chunks.size()});
    std::string row;
    for (const ExrPlane& plane : planes) {
      const std::size_t length = plane.samples.size() / height;
      row += plane.samples.substr(y * length, length);
    }
    chunks += little<int>({data[1] + y, static_cast<int>(row.size())}) + row;
  }
  return file + chunks;
}

inline std::string plain_exr(Size size, const std::vector<ExrPlane>& planes) {
  const ExrBox box{0, 0, size.width - 1, size.height - 1};
  return windowed_exr(box, box, planes);
}

using Codes = std::vector<std::int64_t>;

/// Every channel of every texel, in reading order.
inline Codes all_codes(const DumpedImage& dumped) {
  Codes codes;
  for (int y = 0; y < dumped.image.size().height; ++y) {
    for (int x = 0; x < dumped.image.size().width; ++x) {
      const Codes texel = texel_codes(dumped.image.format(), dumped.image.texel(x, y));
      codes.insert(codes.end(), texel.begin(), texel.end());
    }
  }
  return codes;
}

class DumpFixture : public testing::Test {
 protected:
  static constexpr int lone = 7;

  void put(const std::string& name, const std::string& bytes) {
    files.write("dump/" + name, bytes);
  }

  /// `keys` are a mapping's, apart from its version.
  Dump open(const std::string& keys = "", const std::string& candidate = "dump") {
    const fs::path mapping =
        keys.empty() ? "" : files.write("map.json", R"({"version": 1, )" + keys + "}");
    return {files / candidate, mapping, lone,
            [this](const std::string& warning) { warnings.push_back(warning); }};
  }

  std::string open_error(const std::string& keys = "") {
    return error_of([&] { open(keys); });
  }

  /// Makes a dump of one file, which is named for its target. `entry` is its keys in a mapping.
  DumpedImage read(const std::string& name, const std::string& bytes, const std::string& entry = "",
                   Size size = {1, 1}) {
    fs::remove_all(files / "dump");
    put(name, bytes);
    const std::string target = fs::path(name).stem().string();
    return open(entry.empty() ? "" : R"("targets": {")" + target + R"(": {)" + entry + "}}")
        .read(lone, find_target(target), size);
  }

  Codes codes(const std::string& name, const std::string& bytes, const std::string& entry = "",
              Size size = {1, 1}) {
    return all_codes(read(name, bytes, entry, size));
  }

  std::string refusal(const std::string& name, const std::string& bytes,
                      const std::string& entry = "", Size size = {1, 1}) {
    std::string message = error_of([&] { read(name, bytes, entry, size); });
    EXPECT_THAT(message, HasSubstr(name));
    return message;
  }

  static Codes codes_in(const Dump& dump, int frame, std::string_view target, Size size = {1, 1}) {
    return all_codes(dump.read(frame, find_target(target), size));
  }

  Workspace files;
  std::vector<std::string> warnings;
};

}  // namespace assay::test::dumps
