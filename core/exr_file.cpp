#include "core/exr_file.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>
#include <vector>

namespace assay {
namespace {

/// How a format appears in a file.
struct Layout {
  std::vector<std::string> channels;
  Imf::PixelType type;
  /// The format whose texels are these channels side by side.
  Format plain;
};

Layout layout_of(Format format) {
  switch (format) {
    case Format::d16:
    case Format::d32: return {{"Z"}, Imf::FLOAT, Format::d32};
    case Format::rg32ui: return {{"object", "triangle"}, Imf::UINT, format};
    case Format::rgba16f: return {{"R", "G", "B", "A"}, Imf::HALF, format};
    default: return {{"R", "G", "B", "A"}, Imf::FLOAT, Format::rgba32f};
  }
}

/// Points the library at rows of `image`, whose top left texel is at `window.min` in the file.
Imf::FrameBuffer frame_buffer(const Layout& layout, const Image& image,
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

/// Calls `read(first part, number of parts)`.
template <class Read>
Image with_first_part(std::string_view bytes, Read read) {
  if (!is_exr(bytes)) fail("not an EXR file");
  try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::MultiPartInputFile file(stream, 0, /*reconstructChunkOffsetTable=*/false);
    size_of(file.header(0).dataWindow());
    Imf::InputPart part(file, 0);
    return read(part, file.parts());
  } catch (const Iex::BaseExc& error) {
    fail("the EXR file is damaged or of an unsupported kind: {}", error.what());
  }
}

Image read_data_window(Imf::InputPart& part, const Layout& layout) {
  const Imath::Box2i& window = part.header().dataWindow();
  Image image(layout.plain, size_of(window));
  part.setFrameBuffer(frame_buffer(layout, image, window));
  part.readPixels(window.min.y, window.max.y);
  return image;
}

/// The channel that holds a grey picture, or nothing for a colour one.
std::string grey_channel(const Imf::ChannelList& channels) {
  const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
  std::vector<std::string> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    names.emplace_back(channel.name());
  }
  if (names.size() == 1 && !has("A")) return names.front();
  if (has("R") || has("G") || has("B")) return {};
  if (has("Y") && !has("RY")) return "Y";
  fail("the EXR file has neither R, G and B channels nor a single grey one");
}

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.size() >= 4 && Imf::isImfMagic(bytes.data()); }

std::string encode_exr(const Image& image) {
  const Layout layout = layout_of(image.format());
  const auto [width, height] = image.size();
  Imf::Header header(width, height);
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  for (const std::string& name : layout.channels) header.channels().insert(name, layout.type);

  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header, 0);
    if (layout.plain == image.format()) {
      file.setFrameBuffer(frame_buffer(layout, image, header.dataWindow()));
      file.writePixels(height);
    } else {
      // A row at a time, as floats take four times the memory of the codes.
      Image row(layout.plain, {width, 1});
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) row.store(x, 0, image.load(x, y));
        file.setFrameBuffer(frame_buffer(layout, row, {{0, y}, {width - 1, y}}));
        file.writePixels(1);
      }
    }
  }
  return stream.str();
}

Image decode_exr(std::string_view bytes, Format format) {
  const Layout layout = layout_of(format);
  Image plain = with_first_part(bytes, [&](Imf::InputPart& part, int /*parts*/) {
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

Image decode_exr_texture(std::string_view bytes, const Warn& warn) {
  return with_first_part(bytes, [&](Imf::InputPart& part, int parts) {
    if (parts > 1) warn(fmt::format("only the first of its {} parts is used", parts));
    Layout layout = layout_of(Format::rgba32f);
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
