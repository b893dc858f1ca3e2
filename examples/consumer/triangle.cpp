// Builds a frame, renders it, traces a pixel, and checks a buffer that is wrong on purpose.
#include <assay/assay.hpp>
#include <iostream>

using namespace assay::api;

int main() try {
  FrameContent content;
  content.scene = R"({"size": [64, 64], "materials": {"skin": {"type": "body"}}})";
  Object& object = content.objects.emplace_back();
  object.name = "triangle";
  object.material = "skin";
  object.mesh.positions = {{-0.6F, -0.5F, 0}, {0.6F, -0.5F, 0}, {0, 0.6F, 0}};
  object.mesh.normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
  object.mesh.indices = {0, 1, 2};
  const Frame frame = build_frame(content);

  Renderer renderer;
  renderer.render(frame);
  const Image stencil = renderer.target("gbuffer.stencil");
  std::cout << "stencil " << stencil.codes(32, 32)[0] << "\n";
  std::cout << "half_lambert " << renderer.trace(32, 32).find("half_lambert")->value[0] << "\n";

  // Your read-back goes here: its target's name, a pointer and a size.
  Buffer buffer = stencil.buffer();
  buffer.bottom_up = true;
  for (const Failure& failure : Checker().check(frame, {buffer}).failures) {
    std::cout << failure.message << "\n";
  }
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 2;
}
