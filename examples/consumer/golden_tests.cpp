// One GoogleTest test for each scene.
#include <assay/gtest.hpp>

using namespace assay::api;

namespace {

/// In the place of your engine is assay itself, as it imitates an NVIDIA GPU.
class Engine {
 public:
  std::vector<Buffer> draw(const Frame& frame) {
    renderer_.render(frame);
    read_back_.clear();
    std::vector<Buffer> buffers;
    for (const std::string& name : target_names()) {
      if (name.rfind("shadow.", 0) == 0) continue;
      buffers.push_back(read_back_.emplace_back(renderer_.target(name)).buffer());
    }
    return buffers;
  }

 private:
  Renderer renderer_{{"nvidia"}};
  std::vector<Image> read_back_;
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  Engine engine;
  for (const std::string scene : {"body", "edge"}) {
    register_golden_test("Linked", scene, SCENES "/" + scene + ".json",
                         [&](const Frame& frame) { return engine.draw(frame); }, {"nvidia"});
  }
  return RUN_ALL_TESTS();
}
