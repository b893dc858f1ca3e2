// Runs assay-vulkan on the software drivers.
#pragma once

#include "golden/exact_check.hpp"
#include "tests/cli/shell.hpp"

namespace assay::test {

/// Its parameter is the name of a driver's profile. It skips where that is not installed.
class OnDriver : public Cli, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    for (const char* const folder : {"/usr/share/vulkan/icd.d", "/usr/lib/chromium"}) {
      std::error_code absent;
      for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        const char* const pattern = GetParam() == "lavapipe" ? "lvp_icd*.json" : "vk_swift*.json";
        if (glob_matches(pattern, entry.path().filename())) driver_ = entry;
      }
    }
    if (driver_.empty() || shell("command -v assay-vulkan") != 0) {
      GTEST_SKIP() << "assay-vulkan or " << GetParam() << " is missing";
    }
  }

  /// Exports to the folder "bundle", and dumps that to the folder "dump".
  void dump(const fs::path& input, const std::string& arguments = "") {
    export_bundle(input, files / "bundle", options);
    draw(arguments);
  }

  /// Dumps the folder "bundle" as it is.
  void draw(const std::string& arguments) {
    ASSERT_EQ(shell(fmt::format("VK_ICD_FILENAMES='{0}' VK_DRIVER_FILES='{0}' "
                                "assay-vulkan bundle -o dump {1}",
                                driver_.string(), arguments)),
              0)
        << err;
  }

 private:
  fs::path driver_;
};

}  // namespace assay::test
