// What most tests need: scratch files, the outside test data, errors and small images.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "core/image.hpp"
#include "core/json.hpp"
#include "tests/support/random.hpp"

namespace assay::test {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A folder that is removed at the end of the test.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  fs::path operator/(const fs::path& name) const { return folder_ / name; }

  /// Makes the folders on the way, and gives the whole path.
  fs::path write(const fs::path& name, std::string_view bytes);
  fs::path write_image(const fs::path& name, const Image& image);

 private:
  fs::path folder_;
};

/// For tests of the files under ASSAY_TEST_DATA. They skip where that is not set.
template <class Fixture>
class WithTestData : public Fixture {
 protected:
  void SetUp() override {
    if (data("").empty()) GTEST_SKIP() << "ASSAY_TEST_DATA is not set";
  }

  static fs::path data(const fs::path& name) {
    const char* const folder = std::getenv("ASSAY_TEST_DATA");
    return fs::path(folder == nullptr ? "" : folder) / name;
  }
};

inline std::string parameter_as_name(const ::testing::TestParamInfo<std::string>& info) {
  return info.param;
}

/// The message of what `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

/// The bytes of every file under a folder, by its path from there.
std::map<std::string, std::string> files_under(const fs::path& folder);

/// Prints a measured figure, and keeps it in the XML report.
void report(const std::string& name, double value);

Image paint(Format format, Size size, const std::function<Rgba<float>(int, int)>& color);

/// A stored texel, or its word number `index`.
template <class Word>
Word stored(const Image& image, int x, int y, std::size_t index = 0) {
  Word word{};
  std::memcpy(&word, image.texel(x, y) + index * sizeof word, sizeof word);
  return word;
}

/// For comparing with an oracle in double precision.
inline double wide(float x) { return static_cast<double>(x); }

/// The transfer function of IEC 61966-2-1, through the C library.
double srgb_decode_oracle(double encoded);
double srgb_encode_oracle(double linear);

}  // namespace assay::test
