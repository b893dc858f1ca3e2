// What a model file holds, whichever format it was in.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/loader.hpp"
#include "assets/springs.hpp"
#include "core/matrix.hpp"
#include "core/mesh.hpp"
#include "materials/material.hpp"

namespace assay {

struct Node {
  std::string name;
  std::optional<std::size_t> parent;
  Vec3d translation{0, 0, 0};
  Quaternion rotation{0, 0, 0, 1};
  Vec3d scale{1, 1, 1};
  /// Takes the place of those three.
  std::optional<Matrix> matrix;
  std::vector<float> morph_weights;

  [[nodiscard]] Matrix local() const {
    return matrix ? *matrix : compose(translation, rotation, scale);
  }
};

struct Skin {
  std::vector<std::size_t> joints;
  std::vector<Matrix> inverse_binds;
};

/// Triangles with one material.
struct Part {
  std::shared_ptr<const Mesh> mesh;
  std::size_t node = 0;
  std::optional<std::size_t> skin;
  std::size_t material = 0;
  /// How many the parts before it have.
  std::uint32_t first_triangle = 0;
};

enum class NodeProperty { translation, rotation, scale, weights };
enum class KeyInterpolation { linear, step, cubic_spline };

constexpr std::array<std::string_view, 4> names_of(NodeProperty /*unused*/) {
  return {"translation", "rotation", "scale", "weights"};
}

constexpr std::array<std::string_view, 3> names_of(KeyInterpolation /*unused*/) {
  return {"LINEAR", "STEP", "CUBICSPLINE"};
}

struct ClipChannel {
  std::size_t node;
  NodeProperty property;
  KeyInterpolation interpolation;
  /// Numbers in one value.
  std::size_t width;
  /// Seconds, never falling.
  std::vector<float> times;
  /// A cubic spline has three values a key: the tangent in, the value and the tangent out.
  std::vector<float> values;
  /// For weights: the morph target that a value's first number is for.
  std::size_t first_target = 0;
};

/// Throws unless its times are in order, and it has a value for each.
void check_keys(const ClipChannel& channel);

struct Clip {
  std::string name;
  std::vector<ClipChannel> channels;
  float duration = 0;
};

/// A VRM expression, or a named morph target.
struct ModelExpression {
  /// What it does to the weights of a whole family of other expressions.
  enum class Override { none, block, blend };

  struct MorphBind {
    std::size_t node;
    std::size_t target;
    float weight;
  };
  struct ColorBind {
    std::size_t material;
    /// As in a scene's material, such as "/rim/color".
    std::string key;
    Vec3f value;
  };
  struct UvBind {
    std::size_t material;
    Vec2f offset;
    Vec2f scale;
  };

  std::string name;
  std::vector<MorphBind> morphs;
  std::vector<ColorBind> colors;
  std::vector<UvBind> uvs;
  bool binary = false;
  /// Blinking, looking and the mouth are families 0, 1 and 2.
  std::optional<std::size_t> family;
  std::array<Override, 3> overrides{};
};

constexpr std::array<std::string_view, 3> names_of(ModelExpression::Override /*unused*/) {
  return {"none", "block", "blend"};
}

struct Model {
  std::vector<Node> nodes;
  /// The nodes, each after its parent.
  std::vector<std::size_t> node_order;
  /// Turns the model to face +Z.
  Matrix root;
  std::optional<std::size_t> head;
  std::vector<Skin> skins;
  std::vector<Part> parts;
  std::vector<std::string> material_names;
  std::vector<Clip> clips;
  std::vector<ModelExpression> expressions;
  /// A VRM's. Throws if they are not valid, which only matters to a scene that plays them.
  std::function<std::vector<SpringChain>(const Model&)> read_springs;
};

/// Each node's transform to the model's space. `adjust` may change a node's before its children
/// take it.
std::vector<Matrix> node_matrices(
    const Model& model, std::span<const Node> nodes,
    const std::function<void(std::size_t, Matrix&)>& adjust = nullptr);

/// From a part's vertices to the model's space, given its nodes' matrices at rest.
Matrix rest_matrix(const Model& model, const Part& part, std::span<const Matrix> rest);

/// The names from its root down to a node, joined with "/".
std::string path_of(const Model& model, std::size_t node);

/// By its name or by the end of its path. Throws unless there is just one.
std::size_t find_node(const Model& model, std::string_view name);

/// For each node.
std::vector<std::vector<std::size_t>> children_in(const Model& model);

/// Makes a morph target part of the expression of that name.
void name_morph(Model& model, const std::string& name, std::size_t node, std::size_t target);

/// Parts that shared a mesh still do.
void change_meshes(Model& model, const std::function<Mesh(const Mesh&)>& change);

/// The tree that hangs from `root`, without its colliders.
SpringChain dynamic_chain(const Model& model, std::size_t root, const DynamicBones& keys);

/// In all of its parts.
std::size_t count_vertices(const Model& model);

/// Materials are read only when asked for, so that one which a scene replaces needs no textures.
struct ModelFile {
  std::shared_ptr<const Model> model;
  std::function<Material(std::size_t)> read_material;
};

/// By its extension.
bool is_model_file(const std::filesystem::path& path);
bool is_unity_file(const std::filesystem::path& path);
void require_model_file(const std::filesystem::path& path);

/// `loader` must outlive the result. Errors name the file.
ModelFile read_obj(const std::filesystem::path& path, Loader& loader);
ModelFile read_gltf(const std::filesystem::path& path, Loader& loader);
ModelFile read_unity(const std::filesystem::path& path, Loader& loader);
/// Any of those.
ModelFile read_model_file(const std::filesystem::path& path, Loader& loader);

/// Only an OBJ's `v` statements, in their order.
std::vector<Vec3f> read_obj_points(const std::filesystem::path& path, Loader& loader);

}  // namespace assay
