// A bundle's top file, and the way to its others.
#pragma once

#include "assets/loader.hpp"
#include "bundle/records.hpp"

namespace assay {

inline constexpr std::string_view bundle_index_name = "bundle.json";

/// `file` is a bundle.json. The result has its `chosen_frames`.
IndexRecord read_index(const std::filesystem::path& file, Loader& loader);

/// Throws unless `name` stays inside the folder.
std::filesystem::path file_in_bundle(const std::filesystem::path& folder, const FileName& name);

}  // namespace assay
