#include "core/exr_file.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "core/exr_layout.hpp"

namespace assay {
namespace {

/// Points the library at rows of `image`, whose top left texel is at `window.min` in the file.
Imf::FrameBuffer frame_buffer(const ExrLayout& layout, const Image& image,
                              const Imath::Box2i& window) {
  const std::size_t texel = texel_bytes(layout.plain);
  const std::uint8_t* first = image.texel(0, 0);
  Imf::FrameBuffer buffer;
  for (const std::string& name : layout.channels) {
    const double when_absent = name == "A" ? 1 : 0;
    buffer.insert(name, Imf::Slice::Make(layout.type, first, window, texel, image.pitch(), 1, 1,
                                         when_absent));
    first += texel / layout.channels.size();
  }
  return buffer;
}

Size size_of(const Imath::Box2i& window) {
  return checked_size(std::int64_t{window.max.x} - window.min.x + 1,
                      std::int64_t{window.max.y} - window.min.y + 1);
}

/// Calls `read(that part, number of parts)`.
template <class Read>
auto with_part(std::string_view bytes, int index, Read read) {
  if (!is_exr(bytes)) fail("not an EXR file");
  try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::MultiPartInputFile file(stream, 0, /*reconstructChunkOffsetTable=*/false);
    if (index >= file.parts()) {
      fail("has the parts 0 to {}, and no part {}", file.parts() - 1, index);
    }
    size_of(file.header(index).dataWindow());
    Imf::InputPart part(file, index);
    return read(part, file.parts());
  } catch (const Iex::BaseExc& error) {
    fail("the EXR file is damaged or of an unsupported kind: {}", error.what());
  }
}

Image read_data_window(Imf::InputPart& part, const ExrLayout& layout) {
  const Imath::Box2i& window = part.header().dataWindow();
  Image image(layout.plain, size_of(window));
  part.setFrameBuffer(frame_buffer(layout, image, window));
  part.readPixels(window.min.y, window.max.y);
  return image;
}

std::vector<std::string> channel_names(const Imf::ChannelList& channels) {
  std::vector<std::string> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    names.emplace_back(channel.name());
  }
  return names;
}

/// The channel that holds a grey picture, or nothing for a colour one.
std::string grey_channel(const Imf::ChannelList& channels) {
  const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
  const std::vector<std::string> names = channel_names(channels);
  if (names.size() == 1 && !has("A")) return names.front();
  if (has("R") || has("G") || has("B")) return {};
  if (has("Y") && !has("RY")) return "Y";
  fail("the EXR file has neither R, G and B channels nor a single grey one");
}

bool is_lossy(Imf::Compression compression, Imf::PixelType type) {
  switch (compression) {
    case Imf::PXR24_COMPRESSION: return type == Imf::FLOAT;
    case Imf::B44_COMPRESSION:
    case Imf::B44A_COMPRESSION: return type == Imf::HALF;
    case Imf::DWAA_COMPRESSION:
    case Imf::DWAB_COMPRESSION: return type != Imf::UINT;
    default: return false;
  }
}

/// The chosen channels side by side, each aligned to its own size.
TexelLayout chosen_layout(const Imf::Header& header, const std::vector<std::string>& names) {
  TexelLayout layout;
  int end = 0;
  for (const std::string& name : names) {
    if (name.empty() || layout.find(name) != nullptr) continue;
    const Imf::Channel& channel = header.channels()[name];
    if (channel.xSampling != 1 || channel.ySampling != 1) {
      fail("its channel {} is subsampled", name);
    }
    if (is_lossy(header.compression(), channel.type)) {
      fail("its compression loses bits of the channel {}. Save it with ZIP, PIZ or none", name);
    }
    const int bits = channel.type == Imf::HALF ? 16 : 32;
    const int first = (end + bits - 1) / bits * bits;
    const bool whole = channel.type == Imf::UINT;
    layout.channels.push_back(
        {name, whole ? ChannelType::integer : ChannelType::floating, first, bits});
    end = first + bits;
  }
  layout.bytes = std::bit_ceil(static_cast<std::size_t>(end / 8));
  return layout;
}

/// The library would allocate for a header that lies, and takes uncompressed rows that are empty.
std::size_t fewest_bytes(const Imf::Header& header, const TexelLayout& layout, Size size) {
  std::size_t texel = 0;
  for (const FileChannel& channel : layout.channels) texel += channel.bits / 8;
  // Deflate shrinks by 1032 at best, and the other methods by less.
  const std::size_t best_ratio = header.compression() == Imf::NO_COMPRESSION ? 1 : 2048;
  return texel * size.width * size.height / best_ratio;
}

/// Any format with texels of that many bytes: 2, 4, 8 or 16.
Format storage_format(std::size_t bytes) {
  if (bytes <= 4) return bytes == 2 ? Format::d16 : Format::d32;
  return bytes == 8 ? Format::rgba16 : Format::rgba32f;
}

}  // namespace

FileTexels exr_texels(std::string_view bytes, const ChooseChannels& choose) {
  return with_part(bytes, 0, [&](Imf::InputPart& part, int /*parts*/) {
    const Imf::Header& header = part.header();
    const Imath::Box2i& stored = header.dataWindow();
    const Imath::Box2i& shown = header.displayWindow();
    if (!stored.intersects(shown.min) || !stored.intersects(shown.max)) {
      fail(
          "its data window, ({}, {}) to ({}, {}), lacks pixels of its display window, ({}, {}) to "
          "({}, {})",
          stored.min.x, stored.min.y, stored.max.x, stored.max.y, shown.min.x, shown.min.y,
          shown.max.x, shown.max.y);
    }
    TexelLayout layout = chosen_layout(header, choose(channel_names(header.channels())));
    const Size size = size_of(stored);
    if (bytes.size() < fewest_bytes(header, layout, size)) {
      fail("is cut short: {} bytes cannot hold {}x{} pixels", bytes.size(), size.width,
           size.height);
    }

    Image image(storage_format(layout.bytes), size);
    Imf::FrameBuffer buffer;
    for (const FileChannel& channel : layout.channels) {
      buffer.insert(channel.name, Imf::Slice::Make(header.channels()[channel.name].type,
                                                   image.texel(0, 0) + channel.first_bit / 8,
                                                   stored, layout.bytes, image.pitch()));
    }
    part.setFrameBuffer(buffer);
    part.readPixels(shown.min.y, shown.max.y);

    FileTexels texels = FileTexels::owning(std::move(layout), std::move(image));
    texels.size = size_of(shown);
    texels.first_row =
        texels.decoded->texel(shown.min.x - stored.min.x, shown.min.y - stored.min.y);
    return texels;
  });
}

bool is_exr(std::string_view bytes) { return bytes.size() >= 4 && Imf::isImfMagic(bytes.data()); }

Image decode_exr(std::string_view bytes, Format format) {
  const ExrLayout layout = exr_layout(format);
  Image plain = with_part(bytes, 0, [&](Imf::InputPart& part, int /*parts*/) {
    for (const std::string& name : layout.channels) {
      if (part.header().channels().findChannel(name) == nullptr) fail("has no channel {}", name);
    }
    return read_data_window(part, layout);
  });
  if (layout.plain == format) return plain;

  Image image(format, plain.size());
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const Rgba<float> value = plain.load(x, y);
      for (const float channel : {value.r, value.g, value.b, value.a}) {
        if (!(channel >= 0 && channel <= 1)) {
          fail("pixel ({}, {}) holds {}, which no UNORM target can", x, y, channel);
        }
      }
      image.store(x, y, value);
    }
  }
  return image;
}

Image decode_exr_texture(std::string_view bytes, std::optional<int> chosen, const Warn& warn) {
  return with_part(bytes, chosen.value_or(0), [&](Imf::InputPart& part, int parts) {
    if (parts > 1 && !chosen) {
      warn(fmt::format("only the first of its {} parts is used. A texture's \"part\" chooses one",
                       parts));
    }
    ExrLayout layout = exr_layout(Format::rgba32f);
    const std::string grey = grey_channel(part.header().channels());
    if (!grey.empty()) layout.channels = {grey, "(none)", "(nor this)", "A"};
    const Image data = read_data_window(part, layout);

    const Imath::Box2i& stored = part.header().dataWindow();
    const Imath::Box2i& shown = part.header().displayWindow();
    Image image(Format::rgba32f, size_of(shown));
    std::size_t not_finite = 0;
    const int right = std::min(stored.max.x, shown.max.x);
    const int bottom = std::min(stored.max.y, shown.max.y);
    for (int y = std::max(stored.min.y, shown.min.y); y <= bottom; ++y) {
      for (int x = std::max(stored.min.x, shown.min.x); x <= right; ++x) {
        Rgba<float> c = data.load(x - stored.min.x, y - stored.min.y);
        if (!grey.empty()) c.g = c.b = c.r;
        if (!std::isfinite(c.r * 0 + c.g * 0 + c.b * 0 + c.a * 0)) ++not_finite;
        image.store(x - shown.min.x, y - shown.min.y, c);
      }
    }
    if (not_finite > 0) warn(fmt::format("{} texels are infinite or NaN", not_finite));
    return image;
  });
}

}  // namespace assay
