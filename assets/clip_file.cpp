#include "assets/clip_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

constexpr std::array<char, 8> clip_magic{'a', 's', 's', 'a', 'y', '4', 'd', '\n'};
constexpr std::uint32_t clip_version = 1;

struct StoredHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t vertices;
  std::uint32_t frames;
  float frame_rate;
  std::uint32_t albedo_width;
  std::uint32_t albedo_height;
  /// Of the shapes' names, each of which ends with a zero byte.
  std::uint32_t name_bytes;
};

template <class Values>
void append_bytes(std::string& bytes, const Values& values) {
  const auto own = std::as_bytes(std::span(values));
  bytes.append(reinterpret_cast<const char*>(own.data()), own.size());
}

template <class Value>
std::vector<Value> take_floats(std::string_view& bytes, std::size_t count, std::string_view what) {
  const std::string_view own = bytes.substr(0, count * sizeof(Value));
  bytes.remove_prefix(own.size());
  for (std::size_t at = 0; at < own.size(); at += sizeof(float)) {
    float number = 0;
    std::memcpy(&number, &own[at], sizeof number);
    if (!std::isfinite(number)) fail("{} {} is not finite", what, at / sizeof(Value));
  }
  std::vector<Value> values(count);
  std::ranges::copy(own, reinterpret_cast<char*>(values.data()));
  return values;
}

}  // namespace

std::string encode_clip_header(const ClipHeader& header) {
  std::string names;
  for (const std::string& name : header.shapes) {
    names.append(name, 0, name.find('\0')).push_back('\0');
  }
  std::string bytes;
  append_bytes(bytes, std::array{StoredHeader{clip_magic, clip_version, header.vertices,
                                              header.frames, header.frame_rate,
                                              static_cast<std::uint32_t>(header.albedo.width),
                                              static_cast<std::uint32_t>(header.albedo.height),
                                              static_cast<std::uint32_t>(names.size())}});
  return bytes + names;
}

std::string encode_clip_frame(const ClipFrame& frame) {
  std::string bytes;
  append_bytes(bytes, frame.positions);
  append_bytes(bytes, frame.normals);
  append_bytes(bytes, frame.weights);
  for (int y = 0; y < frame.albedo.size().height; ++y) append_bytes(bytes, frame.albedo.row(y));
  return bytes;
}

ClipFile::ClipFile(std::filesystem::path path) : path_(std::move(path)) {
  within(path_, [&] {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path_, error);
    if (error) fail("cannot read: {}", error.message());
    read_header(size);
  });
}

std::string ClipFile::bytes_at(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::ifstream file(path_, std::ios::binary);
  if (!file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
    fail("cannot read {} bytes from byte {}", count, offset);
  }
  return bytes;
}

void ClipFile::read_header(std::uint64_t file_bytes) {
  StoredHeader stored{};
  const std::string start = bytes_at(0, std::min<std::uint64_t>(file_bytes, sizeof stored));
  std::memcpy(&stored, start.data(), start.size());
  if (stored.magic != clip_magic) fail("is not a 4D clip");
  header_bytes_ = std::uint64_t{sizeof stored} + stored.name_bytes;
  if (file_bytes < header_bytes_) fail("is truncated: it ends inside its header");
  if (stored.version != clip_version) {
    fail("has version {}, and this assay reads only {}", stored.version, clip_version);
  }
  if (stored.vertices == 0 || stored.frames == 0) fail("has no vertices or no frames");
  if (stored.frames > INT32_MAX) fail("has more than the limit of {} frames", INT32_MAX);
  if (!(stored.frame_rate >= 0.1F && stored.frame_rate <= 10000)) {
    fail("its frame rate must be from 0.1 to 10000, not {}", stored.frame_rate);
  }
  header_ = {stored.vertices, stored.frames, stored.frame_rate, {}, {}};
  if (stored.albedo_width != 0 || stored.albedo_height != 0) {
    header_.albedo = within(
        "its albedo", [&] { return checked_size(stored.albedo_width, stored.albedo_height); });
  }
  if (stored.name_bytes > 1 << 20) fail("its shapes' names go past the limit of 1 MiB");
  const std::string names = bytes_at(sizeof stored, stored.name_bytes);
  if (!names.empty() && names.back() != '\0') fail("the name of its last shape has no end");
  for (std::size_t at = 0; at < names.size(); at += header_.shapes.back().size() + 1) {
    header_.shapes.emplace_back(&names[at]);
  }

  frame_bytes_ = 2 * sizeof(Vec3f) * stored.vertices + sizeof(float) * header_.shapes.size() +
                 std::uint64_t{4} * stored.albedo_width * stored.albedo_height;
  if (frame_bytes_ > limits::file_bytes) fail("one frame is larger than the limit of 2 GiB");
  const std::uint64_t held = file_bytes - header_bytes_;
  if (held < frame_bytes_ * stored.frames) {
    fail("is truncated: it holds {} of its {} frames", held / frame_bytes_, stored.frames);
  }
  if (held > frame_bytes_ * stored.frames) {
    fail("has {} bytes after its last frame", held - frame_bytes_ * stored.frames);
  }
}

ClipFrame ClipFile::frame(std::uint32_t number) const {
  return within(fmt::format("{}: frame {}", path_.string(), number), [&] {
    const std::string stored = bytes_at(header_bytes_ + number * frame_bytes_, frame_bytes_);
    std::string_view bytes = stored;
    ClipFrame frame{take_floats<Vec3f>(bytes, header_.vertices, "position"),
                    take_floats<Vec3f>(bytes, header_.vertices, "normal"),
                    take_floats<float>(bytes, header_.shapes.size(), "weight"),
                    {}};
    if (bytes.empty()) return frame;
    frame.albedo = Image(Format::rgba8_srgb, header_.albedo);
    const std::size_t row = frame.albedo.row(0).size();
    for (int y = 0; y < header_.albedo.height; ++y) {
      std::memcpy(frame.albedo.texel(0, y), &bytes[y * row], row);
    }
    return frame;
  });
}

}  // namespace assay
