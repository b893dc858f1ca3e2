#include "bundle/index.hpp"

#include "assets/key_reader.hpp"

namespace assay {

IndexRecord read_index(const std::filesystem::path& file, Loader& loader) {
  const std::string text = loader.read(file);
  return within(file, [&] {
    const Json json = parse_json(text);
    IndexRecord index;
    if (json.contains("version") && json["version"] != index.version) {
      fail("has format version {}, and this assay reads {}", json["version"].dump(), index.version);
    }
    const ReadContext context{.loader = loader, .folder = {}, .root = "", .null_is_absent = true};
    KeyValue(json, context).read(index);
    within("/size", [&] { return checked_size(index.size[0], index.size[1]); });
    if (index.frames.empty()) fail("/frames: is empty");
    if (index.first_frame + index.frames.size() > limits::frames) {
      fail("/frames: goes past the limit of {} frames", limits::frames);
    }
    const int last = index.first_frame + static_cast<int>(index.frames.size()) - 1;
    const auto [from, to] = index.chosen_frames.value_or(std::array{last, last});
    if (from < index.first_frame || from > to || to > last) {
      fail("/chosen_frames: must be in order, and from {} to {}", index.first_frame, last);
    }
    index.chosen_frames = {from, to};
    return index;
  });
}

std::filesystem::path file_in_bundle(const std::filesystem::path& folder, const FileName& name) {
  const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..") {
    fail("the file \"{}\" is not inside the bundle", name);
  }
  return folder / path;
}

}  // namespace assay
