// Checked reading of JSON. Every error names the file and the JSON pointer.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"

namespace assay::gpu {

/// Row after row.
using Matrix = std::array<float, 16>;

class Value {
 public:
  static constexpr std::size_t any_count = std::numeric_limits<std::size_t>::max();

  /// The whole of a file.
  explicit Value(const std::filesystem::path& file);

  [[nodiscard]] Value operator[](const char* key) const;
  [[nodiscard]] bool contains(const char* key) const;
  /// It has the key, and that is not null. Older bundles lack some.
  [[nodiscard]] bool gives(const char* key) const {
    return contains(key) && !(*this)[key].is_null();
  }
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<Value> items(std::size_t least = 0, std::size_t most = any_count) const;

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] float number() const;
  [[nodiscard]] std::vector<float> numbers(std::size_t count) const;
  [[nodiscard]] Matrix matrix() const;
  [[nodiscard]] int integer(int least, int most) const;
  [[nodiscard]] std::uint32_t uint32() const;
  /// An index into a list of `count` things.
  [[nodiscard]] std::size_t index(std::size_t count) const;
  [[nodiscard]] std::string text() const;
  /// The position of this text among `names`.
  [[nodiscard]] int choice(std::span<const std::string_view> names) const;
  [[nodiscard]] int choice(std::initializer_list<std::string_view> names) const {
    return choice(std::span(names.begin(), names.size()));
  }

  /// The file and the pointer.
  [[nodiscard]] std::string place() const;
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  struct Document;

  [[nodiscard]] Value child(const Json& json, std::string_view name) const;
  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;

  std::shared_ptr<const Document> document_;
  const Json* json_ = nullptr;
  std::string pointer_;
};

}  // namespace assay::gpu
