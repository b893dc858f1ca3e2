// A control rig: controllers drive blend shapes and wrinkle maps.
#pragma once

#include "assets/formula.hpp"
#include "assets/model.hpp"

namespace assay {

struct Rig {
  struct Controller {
    std::string name;
    Limits range;
  };

  struct Shape {
    /// Among the model's expressions.
    std::size_t expression;
    /// Of the controllers.
    Formula weight;
  };

  struct Layer {
    std::shared_ptr<const Texture> texture;
    /// Of the controllers, and then the weights of the model's expressions.
    Formula strength;
  };

  struct Mask {
    /// Among the model's.
    std::size_t material;
    std::shared_ptr<const Texture> texture;
    Channel channel;
    std::optional<Layer> albedo;
    std::optional<Layer> normal;
    std::optional<Layer> cavity;
  };

  std::vector<Controller> controllers;
  std::vector<Shape> shapes;
  std::vector<Mask> masks;
};

/// Errors name the file.
Rig read_rig(const std::filesystem::path& path, const Model& model, Loader& loader);

}  // namespace assay
