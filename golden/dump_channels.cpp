#include "golden/dump_channels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>

#include "core/dds_file.hpp"
#include "core/exr_file.hpp"
#include "core/files.hpp"
#include "core/stb_file.hpp"

namespace assay {
namespace {

using ChannelNames = std::vector<std::string>;

bool same_letters(std::string_view a, std::string_view b) {
  const auto lower = [](char letter) { return std::tolower(letter, std::locale::classic()); };
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool is_grey_file(const ChannelNames& in_file) {
  return std::ranges::count(in_file, "Y") == 1 &&
         std::ranges::count(in_file, "A") + 1 == std::ssize(in_file);
}

/// The file's own spelling of `wanted`, or "" if it has no such channel.
std::string channel_in_file(const ChannelNames& in_file, std::string_view wanted) {
  if (std::ranges::count(in_file, wanted) > 0) return std::string(wanted);
  for (const std::string& name : in_file) {
    if (same_letters(name, wanted)) return name;
  }
  const bool color =
      same_letters(wanted, "R") || same_letters(wanted, "G") || same_letters(wanted, "B");
  return color && is_grey_file(in_file) ? "Y" : "";
}

[[noreturn]] void fail_for_channel(const ChannelNames& in_file, std::string_view wanted) {
  fail("has no channel {}, only {}. A mapping's \"channels\" can name others, or leave some out",
       wanted, fmt::join(in_file, ", "));
}

ChannelNames required_channels(const ChannelNames& in_file, ChannelNames wanted) {
  for (std::string& name : wanted) {
    if (name.empty()) continue;
    std::string found = channel_in_file(in_file, name);
    if (found.empty()) fail_for_channel(in_file, name);
    name = std::move(found);
  }
  return wanted;
}

ChannelNames one_channel_of(const ChannelNames& in_file, std::initializer_list<const char*> usual) {
  for (const char* const name : usual) {
    const std::string found = channel_in_file(in_file, name);
    if (!found.empty()) return {found};
  }
  if (in_file.size() != 1) fail_for_channel(in_file, fmt::format("{}", fmt::join(usual, " or ")));
  return in_file;
}

/// A value has as many components as the file cares to give.
ChannelNames usual_value_channels(const ChannelNames& in_file) {
  const auto find = [&](const char* name) { return channel_in_file(in_file, name); };
  if (in_file.size() == 1) return in_file;
  if (is_grey_file(in_file)) return {"Y", "", "", "A"};
  if (!find("R").empty()) return {find("R"), find("G"), find("B"), find("A")};
  if (!find("X").empty()) return {find("X"), find("Y"), find("Z"), find("W")};
  fail_for_channel(in_file, "R or X");
}

ChannelNames usual_channels(const ChannelNames& in_file, Format format) {
  switch (format) {
    case Format::r8: return one_channel_of(in_file, {"R", "Y"});
    case Format::s8: return one_channel_of(in_file, {"S", "stencil", "R", "Y"});
    case Format::r32f:
    case Format::d16:
    case Format::d32: return one_channel_of(in_file, {"Z", "Y", "R", "D"});
    case Format::rgba32f: return usual_value_channels(in_file);
    case Format::rg32ui:
      if (channel_in_file(in_file, "object").empty() && !channel_in_file(in_file, "R").empty()) {
        return required_channels(in_file, {"R", "G"});
      }
      return required_channels(in_file, {"object", "triangle"});
    default: return required_channels(in_file, {"R", "G", "B", channel_in_file(in_file, "A")});
  }
}

/// Every kind but EXR has all of its channels in each texel.
FileTexels packed_texels(std::string_view bytes, const DumpFile& file, Size size) {
  if (is_raw_file(file.path)) {
    return raw_texels(bytes, file.storage.format.value(), size, file.storage.rows);
  }
  return extension_of(file.path) == ".png" ? png_texels(bytes) : dds_texels(bytes);
}

}  // namespace

unsigned DumpedTexels::present() const {
  unsigned bits = 0;
  for (std::size_t i = 0; i < channels.size(); ++i) bits |= channels[i] ? 1U << i : 0;
  return bits;
}

DumpedTexels open_dumped(std::string_view bytes, const DumpFile& file, Format format, Size size) {
  ChannelNames chosen;
  const auto choose = [&](const ChannelNames& in_file) {
    const ChannelNames& mapped = file.storage.channels;
    chosen = mapped.empty() ? usual_channels(in_file, format) : required_channels(in_file, mapped);
    return chosen;
  };
  DumpedTexels dumped;
  if (extension_of(file.path) == ".exr") {
    dumped.texels = exr_texels(bytes, choose);
  } else {
    dumped.texels = packed_texels(bytes, file, size);
    ChannelNames in_file;
    for (const FileChannel& channel : dumped.texels.layout.channels) {
      in_file.push_back(channel.name);
    }
    choose(in_file);
  }
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (!chosen[i].empty()) dumped.channels[i] = *dumped.texels.layout.find(chosen[i]);
  }
  if (file.storage.bottom_up) dumped.texels.flip_rows();
  return dumped;
}

}  // namespace assay
