#include "bake/capture_import.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <nanoflann.hpp>

#include "bake/vat_elements.hpp"

namespace assay {

WeldedModel::WeldedModel(const Model& model, std::span<const Vec3f> neutral) : model_(model) {
  if (neutral.empty()) fail("has no points");
  Box box;
  for (const Vec3f& point : neutral) box.add(neutral_.emplace_back(as<double>(point)));
  // Files round their numbers.
  tolerance_ = 1e-4 * length(box.size());
  const Mesh rest = joined(parts_at_rest(model));
  match(rest);
  for (const Triangle& t : rest.triangles) {
    const Triangle own{point_of_[t[0]], point_of_[t[1]], point_of_[t[2]]};
    if (own[0] != own[1] && own[1] != own[2] && own[2] != own[0]) triangles_.push_back(own);
  }
  rest_normals_ = normals(std::vector<Vec3d>(neutral_.size()));
}

void WeldedModel::match(const Mesh& rest) {
  using Points = Eigen::Matrix<double, Eigen::Dynamic, 3, Eigen::RowMajor>;
  const Points points = Points::Map(&neutral_.front().x, std::ssize(neutral_), 3);
  const nanoflann::KDTreeEigenMatrixAdaptor<Points, 3> tree(3, points);
  for (const Vec4f& vertex : rest.positions) {
    const Vec3d p = as<double>(vertex.xyz());
    std::array<Eigen::Index, 2> nearest{};
    std::array<double, 2> squared{};
    tree.query(std::array{p.x, p.y, p.z}.data(), 2, nearest.data(), squared.data());
    if (!(length(neutral_[nearest[0]] - p) <= tolerance_)) {
      fail(
          "has no point where the model's vertex {} is, at ({:g}, {:g}, {:g}). --neutral must be "
          "the capture's points in the model's rest pose, and with its --axes",
          point_of_.size(), p.x, p.y, p.z);
    }
    if (squared[0] == squared[1]) {
      std::ranges::sort(nearest);
      twins_.emplace(nearest[0], nearest[1]);
    }
    point_of_.push_back(nearest[0]);
  }
}

std::vector<bool> WeldedModel::region(const Image& mask) const {
  std::vector<bool> inside(neutral_.size());
  const auto texel = [](float uv, int size) {
    return wrap_index(to_int(floor(clamp(uv, -1e4F, 1e4F) * to_float(size))), size,
                      uv == 1 ? Wrap::clamp : Wrap::repeat);
  };
  std::size_t first = 0;
  for (const Part& part : model_.parts) {
    for (std::size_t i = 0; i < part.mesh->uvs.size(); ++i) {
      const Vec4f& uv = part.mesh->uvs[i];
      if (mask.load(texel(uv.x, mask.size().width), texel(uv.y, mask.size().height)).r > 0.5F) {
        inside[point_of_[first + i]] = true;
      }
    }
    first += part.mesh->positions.size();
  }
  return inside;
}

bool WeldedModel::parts_twins(std::span<const Vec3d> moves) const {
  return std::ranges::any_of(twins_, [&](const auto& twins) {
    return length(moves[twins.first] - moves[twins.second]) > tolerance_;
  });
}

std::vector<Vec3d> WeldedModel::normals(std::span<const Vec3d> moves) const {
  std::vector<Vec3d> sums(neutral_.size());
  for (const Triangle& t : triangles_) {
    const auto at = [&](int corner) { return neutral_[t[corner]] + moves[t[corner]]; };
    const Vec3d area = cross(at(1) - at(0), at(2) - at(0));
    for (const std::uint32_t corner : t) sums[corner] = sums[corner] + area;
  }
  return sums;
}

ClipFrame WeldedModel::frame(std::span<const Vec3d> moves) const {
  const std::vector<Vec3d> now = normals(moves);
  const std::vector<Matrix> matrices = node_matrices(model_, model_.nodes);
  ClipFrame frame;
  for (const Part& part : model_.parts) {
    const Matrix to_mesh = inverse(rest_matrix(model_, part, matrices));
    const Matrix normals_to_mesh = normal_matrix(to_mesh);
    const auto own = [&](const Vec3d& normal) {
      return normalize(transform_direction(normals_to_mesh, normal));
    };
    for (std::size_t i = 0; i < part.mesh->positions.size(); ++i) {
      const std::uint32_t point = point_of_[frame.positions.size()];
      frame.positions.push_back(as<float>(transform_direction(to_mesh, moves[point])));
      frame.normals.push_back(as<float>(own(now[point]) - own(rest_normals_[point])));
    }
  }
  return frame;
}

ShapeBasis shape_basis(const Model& model) {
  ShapeBasis basis;
  for (const ModelExpression& expression : model.expressions) {
    if (expression.morphs.empty()) continue;
    basis.names.push_back(expression.name);
    std::vector<double>& column = basis.columns.emplace_back();
    for (const Part& part : model.parts) {
      std::vector<Vec3d> sum(part.mesh->positions.size());
      for (const ModelExpression::MorphBind& bind : expression.morphs) {
        if (bind.node != part.node || bind.target >= part.mesh->morph_targets.size()) continue;
        const std::vector<Vec4f>& offsets = part.mesh->morph_targets[bind.target].positions;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
          sum[i] = sum[i] + as<double>(offsets[i].xyz() * bind.weight);
        }
      }
      for (const Vec3d& v : sum) column.insert(column.end(), {v.x, v.y, v.z});
    }
  }
  return basis;
}

}  // namespace assay
