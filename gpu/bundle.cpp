#include "gpu/bundle.hpp"

#include "core/error.hpp"

namespace assay::gpu {
namespace {

/// Frame folders have four digits.
constexpr int frame_numbers = 10'000;

}  // namespace

Bundle::Bundle(const std::filesystem::path& path)
    : folder(path.filename() == "bundle.json" ? path.parent_path() : path),
      index_file((folder / "bundle.json").string()) {
  const Value root(index_file);
  real_folder = std::filesystem::canonical(folder / ".");
  if (const std::uint32_t version = root["version"].uint32(); version != 1) {
    root["version"].refuse(fmt::format("is {}, and only version 1 is read", version));
  }
  const std::vector<Value> sides = root["size"].items(2, 2);
  const std::uint32_t width = sides[0].uint32();
  const std::uint32_t height = sides[1].uint32();
  size = within(root["size"].place(), [&] { return checked_size(width, height); });

  frames.first = root["first_frame"].integer(0, frame_numbers - 1);
  for (const Value& name : root["frames"].items(1, frame_numbers - frames.first)) {
    frame_files.push_back(file(name));
  }
  frames.last = frames.first + static_cast<int>(frame_files.size()) - 1;
  const std::vector<Value> chosen = root["chosen_frames"].items(2, 2);
  chosen_frames.first = chosen[0].integer(frames.first, frames.last);
  chosen_frames.last = chosen[1].integer(chosen_frames.first, frames.last);

  const Value conventions = root["conventions"];
  reversed_z = conventions["reversed_z"].boolean();
  motion_y_up = conventions["motion_y"].choice({"down", "up"}) == 1;
  derivatives = conventions["derivatives"].choice({"fine", "coarse", "device"});
  sensor_state = file_or_none(root["history"]["sensor_state"]);
  taa_color = file_or_none(root["history"]["taa_color"]);
}

std::string Bundle::file(const Value& name) const {
  const std::string text = name.text();
  if (text.empty() || text.find('\0') != std::string::npos) name.refuse("is not a file's name");
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(real_folder / text, error);
  if (error) name.refuse(fmt::format("cannot find \"{}\": {}", text, error.message()));
  const std::filesystem::path inside = real.lexically_relative(real_folder);
  if (std::filesystem::path(text).is_absolute() || inside.empty() || *inside.begin() == "..") {
    name.refuse(fmt::format("\"{}\" leaves the bundle's folder", text));
  }
  return (folder / inside).string();
}

std::string Bundle::file_or_none(const Value& name) const {
  return name.is_null() ? std::string() : file(name);
}

}  // namespace assay::gpu
