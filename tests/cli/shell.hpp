// Runs the program itself, as a script would.
#pragma once

#include <sys/wait.h>

#include "core/files.hpp"
#include "tests/support/scenes.hpp"

namespace assay::test {

class Cli : public Scenes {
 protected:
  Cli() { scene(R"("frames": 2, "objects": [{"mesh": "wall.obj", "scale": 0.5}])"); }

  /// In the workspace, with the program on the path. Gives the exit status.
  int shell(const std::string& script) {
    const int status = std::system(
        fmt::format("cd '{}' && PATH='{}':$PATH && ({}) >.out 2>.err", (files / "").string(),
                    fs::path(ASSAY_PROGRAM).parent_path().string(), script)
            .c_str());
    out = read_file(files / ".out");
    err = read_file(files / ".err");
    return WEXITSTATUS(status);
  }

  std::string out;
  std::string err;
};

}  // namespace assay::test
