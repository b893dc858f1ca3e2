// The captures of real GPUs under ASSAY_TEST_DATA.
#pragma once

#include <zlib.h>

#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/profile.hpp"
#include "tests/support/support.hpp"

namespace assay::test {

class GpuVectors : public WithTestData<::testing::Test> {
 protected:
  static Json cases() { return parse_json(read_file(data("gpu-vectors/manifest.json")))["cases"]; }

  /// `array` is an entry of the manifest that has a "file".
  template <class Element>
  static std::vector<Element> load(const Json& array) {
    const fs::path path = data("gpu-vectors") / array["file"].get<std::string>();
    gzFile file = gzopen(path.c_str(), "rb");
    if (file == nullptr) fail("cannot open {}", path.string());
    std::vector<Element> all;
    for (Element element{}; gzread(file, &element, sizeof element) > 0;) all.push_back(element);
    gzclose(file);
    return all;
  }
};

inline auto measured_devices() { return ::testing::Values("nvidia", "lavapipe", "swiftshader"); }

/// Its parameter is the name of a device and of its profile.
class EachDevice : public GpuVectors, public ::testing::WithParamInterface<std::string> {
 protected:
  struct Tally {
    int tried = 0;
    int matched = 0;

    void add(bool matches) {
      ++tried;
      matched += static_cast<int>(matches);
    }

    /// Reports it too.
    double share(const std::string& name) const {  // NOLINT(modernize-use-nodiscard)
      report(name, static_cast<double>(matched) / tried);
      return static_cast<double>(matched) / tried;
    }
  };

  static const Json& capture(const std::string& name) {
    static const Json all = cases();
    return all.at(name);
  }

  static std::vector<std::string> names_with(std::string_view part) {
    std::vector<std::string> names;
    const Json all = cases();
    for (const auto& entry : all.items()) {
      if (entry.key().find(part) != std::string::npos) names.push_back(entry.key());
    }
    return names;
  }

  template <class Element>
  static std::vector<Element> input(const std::string& name, const char* array = "input") {
    return load<Element>(capture(name)["inputs"][array]);
  }

  template <class Element>
  static std::vector<Element> output(const std::string& name, const char* array = "result") {
    return load<Element>(capture(name)["outputs"][GetParam()][array]);
  }

  Profile profile = find_profile(GetParam());
};

}  // namespace assay::test
