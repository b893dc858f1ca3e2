// neighbour INPUT FOLDER: saves two targets of frame 0, from a program with an stb and an Eigen of
// its own. It prints whether it flushes denormals before and after.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include <Eigen/Dense>
#include <assay/assay.hpp>
#include <cfenv>
#include <iostream>

namespace {

const char* denormals() {
  const volatile float tiny = 0x1p-126F;
  const volatile float half = tiny / 2;
  return half * 4 > tiny ? "kept" : "flushed";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: neighbour INPUT FOLDER");
  std::cout << denormals() << " ";
  stbi_set_flip_vertically_on_load(1);
  const Eigen::Matrix4d twice = 2 * Eigen::Matrix4d::Identity();
  if (!(twice * twice.inverse()).isIdentity()) throw std::runtime_error("our Eigen is broken");
  std::fesetround(FE_DOWNWARD);

  assay::api::LoadOptions options;
  options.size = {160, 90};
  assay::api::Renderer renderer;
  renderer.render(assay::api::Input(argv[1], options).frame(0));
  for (const char* const name : {"gbuffer.albedo", "taa.color"}) {
    renderer.target(name).save_in(argv[2]);
  }
  if (std::fegetround() != FE_DOWNWARD) throw std::runtime_error("the rounding mode has changed");
  std::cout << denormals() << "\n";
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 2;
}
