// The captures of real GPUs under ASSAY_TEST_DATA.
#pragma once

#include <zlib.h>

#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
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

}  // namespace assay::test
