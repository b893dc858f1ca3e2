// What the parts of the reader of .unity.json files share.
#pragma once

#include <map>

#include "assets/key_reader.hpp"
#include "assets/model.hpp"

namespace assay {

/// Resolves CRC32s back to what they name.
class HashedNames {
 public:
  /// Of those that share a hash, only the ones with the least `rank` count.
  void add(std::uint32_t hash, int rank, std::size_t index) {
    entries_.insert({{hash, rank}, index});
  }

  /// `reference` is a hash, or the text that has it. Throws if it means two things.
  [[nodiscard]] std::optional<std::size_t> find(const KeyValue& reference) const;

 private:
  std::multimap<std::pair<std::uint32_t, int>, std::size_t> entries_;
};

/// Unity's are unsigned, but some tools print them signed.
std::uint32_t read_hash(const KeyValue& json);

/// An array of numbers, all finite as floats.
std::vector<float> read_flat(const KeyValue& json);

struct UnityAsset {
  Model model;
  HashedNames bones;
  /// By the bone that a mesh is on. They give indices into `targets`.
  std::map<std::size_t, HashedNames> shapes;
  /// Each is a node, and one of its morph targets.
  std::vector<std::pair<std::size_t, std::size_t>> targets;
};

/// Adds its parts, and a node of its own for their weights.
void read_unity_mesh(const KeyValue& json, UnityAsset& asset);

}  // namespace assay
