// The library writes the header. The ZIP blocks are made here, with libdeflate and on all threads,
// because its own way takes several times as long as rendering the frame.

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/codes.hpp"
#include "core/exr_file.hpp"
#include "core/exr_layout.hpp"

namespace assay {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr int zip_block_rows = 16;

template <class Value>
void append_bytes(std::string& file, const Value& value) {
  file.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// Appends `convert(texel)` for each texel of a row.
template <class Texel, class Convert>
char* convert_row(std::span<const std::uint8_t> row, char* to, Convert convert) {
  constexpr std::size_t step = sizeof(convert(Texel{}));
  const std::size_t count = row.size() / sizeof(Texel);
  for (std::size_t x = 0; x < count; ++x) {
    Texel texel;
    std::memcpy(&texel, row.data() + x * sizeof texel, sizeof texel);
    const auto value = convert(texel);
    std::memcpy(to + x * step, &value, step);
  }
  return to + count * step;
}

char* append_channel(const Image& image, int y, int channel, char* to) {
  const std::span<const std::uint8_t> row = image.row(y);
  switch (image.format()) {
    case Format::d16:
      return convert_row<std::uint16_t>(row, to, [](Int code) { return decode_unorm<16>(code); });
    case Format::r32f:
    case Format::d32: return convert_row<Int>(row, to, [](Int bits) { return bits; });
    case Format::rg32ui:
      return convert_row<std::uint64_t>(row, to, [=](std::uint64_t texel) {
        return static_cast<std::uint32_t>(texel >> (32 * channel));
      });
    case Format::rgba16f:
      return convert_row<std::uint64_t>(row, to, [=](std::uint64_t texel) {
        return static_cast<std::uint16_t>(texel >> (16 * channel));
      });
    case Format::rgb10a2:
      return convert_row<Int>(row, to, [=, top = channel == 3 ? 3 : 1023](Int texel) {
        return to_float((texel >> (10 * channel)) & top) / to_float(top);
      });
    default:
      for (int x = 0; x < image.size().width; ++x, to += sizeof(float)) {
        const auto texel = std::bit_cast<std::array<float, 4>>(image.load(x, y));
        std::memcpy(to, &texel[channel], sizeof(float));
      }
      return to;
  }
}

/// The even bytes and then the odd ones, each less the one before it, as the format has them.
void predict(std::span<const char> plain, char* __restrict to) {
  const std::size_t half = plain.size() / 2;
  const char* const from = plain.data();
  to[0] = from[0];
  to[half] = static_cast<char>(from[1] - from[plain.size() - 2] + 128);
  for (std::size_t i = 1; i < half; ++i) {
    to[i] = static_cast<char>(from[2 * i] - from[2 * i - 2] + 128);
    to[half + i] = static_cast<char>(from[2 * i + 1] - from[2 * i - 1] + 128);
  }
}

/// `order` has the channels' places in a texel, by their names' order.
std::string zip_block(const Image& image, int top, std::span<const int> order,
                      Format plain_format) {
  const int rows = std::min(zip_block_rows, image.size().height - top);
  const std::size_t bytes = texel_bytes(plain_format) * image.size().width * rows;
  std::vector<char> scratch(3 * bytes);
  char* const plain = scratch.data();
  char* const predicted = plain + bytes;
  char* const packed = predicted + bytes;
  char* end = plain;
  for (int y = top; y < top + rows; ++y) {
    for (const int channel : order) end = append_channel(image, y, channel, end);
  }
  predict({plain, bytes}, predicted);

  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), predicted, bytes, packed, bytes - 1);
  // A block that does not shrink is stored as it is.
  const std::string_view data =
      size == 0 ? std::string_view(plain, bytes) : std::string_view(packed, size);
  std::string block;
  append_bytes(block, std::array{top, static_cast<Int>(data.size())});
  return block.append(data);
}

}  // namespace

std::string encode_exr(const Image& image, const Workers& workers) {
  const ExrLayout layout = exr_layout(image.format());
  Imf::Header header(image.size().width, image.size().height);
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const std::string& name : layout.channels) header.channels().insert(name, layout.type);
  std::vector<int> order;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    order.push_back(static_cast<int>(std::ranges::find(layout.channels, channel.name()) -
                                     layout.channels.begin()));
  }

  std::vector<std::string> blocks((image.size().height + zip_block_rows - 1) / zip_block_rows);
  workers.for_each("compress", blocks.size(), [&](std::size_t i) {
    blocks[i] = zip_block(image, static_cast<int>(i) * zip_block_rows, order, layout.plain);
  });

  std::string file;
  append_bytes(file, std::array{Imf::MAGIC, Imf::EXR_VERSION});
  Imf::StdOSStream stream;
  header.writeTo(stream);
  file += stream.str();
  std::uint64_t offset = file.size() + blocks.size() * sizeof offset;
  for (const std::string& block : blocks) {
    append_bytes(file, offset);
    offset += block.size();
  }
  file.reserve(offset);
  for (const std::string& block : blocks) file += block;
  return file;
}

}  // namespace assay
