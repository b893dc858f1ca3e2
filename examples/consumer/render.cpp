// render INPUT FOLDER: saves the picture of an input's last frame.
#include <assay/assay.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: render INPUT FOLDER");
  const assay::api::Input input(argv[1]);
  assay::api::Renderer renderer;
  renderer.render(input.frame(input.last_frame()));
  std::cout << renderer.target("final.color").save_in(argv[2]).string() << "\n";
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 2;
}
