#include "assets/axes.hpp"

namespace assay {
namespace {

Matrix to_gltf_axes(AxisSystem axes) {
  if (axes == AxisSystem::blender) return euler_rotation({-90, 0, 0});
  return compose({0, 0, 0}, {0, 0, 0, 1}, {axes == AxisSystem::unity ? -1.0 : 1.0, 1, 1});
}

}  // namespace

AxisChange::AxisChange(AxisSystem from, AxisSystem to)
    : change_(inverse(to_gltf_axes(to)) * to_gltf_axes(from)) {}

Vec3d AxisChange::scale(const Vec3d& s) const { return vector(s) * vector({1, 1, 1}); }

Quaternion AxisChange::rotation(const Quaternion& q) const {
  // In a mirror, it turns the other way.
  const Vec3d axis = vector(q.xyz()) * determinant(change_);
  return {axis.x, axis.y, axis.z, q.w};
}

Matrix AxisChange::matrix(const Matrix& m) const { return change_ * m * inverse(change_); }

Mesh AxisChange::mesh(Mesh mesh) const {
  const auto convert = [&](std::vector<Vec4f>& stream) {
    for (Vec4f& v : stream) v = with_w(as<float>(vector(as<double>(v.xyz()))), v.w);
  };
  convert(mesh.positions);
  convert(mesh.normals);
  for (MorphTarget& target : mesh.morph_targets) {
    convert(target.positions);
    convert(target.normals);
  }
  if (determinant(change_) < 0) flip_winding(mesh);
  return mesh;
}

void AxisChange::convert_keys(ClipChannel& channel) const {
  if (channel.property == NodeProperty::weights) return;
  for (std::size_t i = 0; i < channel.values.size(); i += channel.width) {
    float* const key = &channel.values[i];
    Vec3d v = as<double>(Vec3f{key[0], key[1], key[2]});
    switch (channel.property) {
      case NodeProperty::rotation: v = rotation({v.x, v.y, v.z, 0}).xyz(); break;
      case NodeProperty::scale: v = scale(v); break;
      default: v = vector(v);
    }
    std::ranges::copy(std::bit_cast<std::array<float, 3>>(as<float>(v)), key);
  }
}

Model AxisChange::model(Model model) const {
  model.root = matrix(model.root);
  for (Node& node : model.nodes) {
    node.translation = vector(node.translation);
    node.rotation = rotation(node.rotation);
    node.scale = scale(node.scale);
    if (node.matrix) node.matrix = matrix(*node.matrix);
  }
  for (Skin& skin : model.skins) {
    for (Matrix& bind : skin.inverse_binds) bind = matrix(bind);
  }
  change_meshes(model, [&](const Mesh& own) { return mesh(own); });
  for (Clip& clip : model.clips) {
    for (ClipChannel& channel : clip.channels) convert_keys(channel);
  }
  return model;
}

}  // namespace assay
