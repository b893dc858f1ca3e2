#include <algorithm>
#include <cmath>

#include "api/bake.hpp"
#include "assets/axes.hpp"
#include "bake/capture_import.hpp"
#include "bake/laplacian.hpp"
#include "bake/nnls.hpp"
#include "bake/sequence.hpp"
#include "core/files.hpp"
#include "core/float_mode.hpp"
#include "core/image_file.hpp"
#include "core/names.hpp"

namespace assay {
namespace {

class ClipImporter {
 public:
  ClipImporter(const ClipBake& bake, const Warn& warn)
      : bake_(bake),
        loader_(warn),
        axes_(within("--axes", [&] { return from_name<AxisSystem>(bake.axes); }), AxisSystem::gltf),
        model_(read_model_file(bake.model, loader_).model),
        neutral_file_(choose_neutral()),
        neutral_(read_points(neutral_file_)),
        welded_(within(neutral_file_, [&] { return WeldedModel(*model_, neutral_); })) {
    result_.frames = bake.frames.size();
    result_.vertices = count_vertices(*model_);
    std::vector<double> trust(neutral_.size(), HUGE_VAL);
    result_.denoised_points = free_region(bake.denoise, 1 / bake.strength, trust);
    // Just enough to place a piece that has no other point.
    result_.transplanted_points = free_region(bake.transplant, 1e-12, trust);
    repair_ = std::make_unique<LaplacianRepair>(welded_.triangles(), std::move(trust));
    if (!bake.fit) return;
    ShapeBasis basis = shape_basis(*model_);
    if (basis.names.empty()) fail("{}: has no blend shapes to fit", bake.model.string());
    result_.shapes = basis.names;
    fit_.emplace(std::move(basis.columns));
  }

  ClipBakeResult write(const Append& append) {
    ClipHeader header{static_cast<std::uint32_t>(result_.vertices),
                      static_cast<std::uint32_t>(result_.frames),
                      bake_.frame_rate,
                      {},
                      result_.shapes};
    for (std::size_t number = 0; number < result_.frames; ++number) {
      const ClipFrame frame = import_frame(number);
      if (number == 0) {
        header.albedo = frame.albedo.size();
        append(encode_clip_header(header));
      }
      if (frame.albedo.size() != header.albedo) {
        fail("{}: has another size than {}", bake_.albedo[number].string(),
             bake_.albedo.front().string());
      }
      append(encode_clip_frame(frame));
    }
    if (fit_) {
      result_.fit_rms =
          std::sqrt(residual_ / static_cast<double>(result_.frames * result_.vertices));
    }
    return result_;
  }

 private:
  [[nodiscard]] std::filesystem::path choose_neutral() const {
    if (!bake_.neutral.empty()) return bake_.neutral;
    return extension_of(bake_.model) == ".obj" ? bake_.model : bake_.frames.front();
  }

  std::vector<Vec3f> read_points(const std::filesystem::path& path) {
    if (extension_of(path) != ".obj") fail("{}: a captured frame must be an .obj", path.string());
    std::vector<Vec3f> points = read_obj_points(path, loader_);
    // Frames that have the model's own points have its axes too.
    if (neutral_file_ == bake_.model) return points;
    for (Vec3f& point : points) point = as<float>(axes_.vector(as<double>(point)));
    return points;
  }

  Image read_image(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    return within(path, [&] {
      return decode_texture(bytes,
                            [&](const std::string& problem) { loader_.warn(path, problem); });
    });
  }

  /// Gives the number of its points.
  std::size_t free_region(const std::filesystem::path& mask, double value,
                          std::vector<double>& trust) {
    if (mask.empty()) return 0;
    const std::vector<bool> region = welded_.region(read_image(mask));
    for (std::size_t i = 0; i < trust.size(); ++i) trust[i] = region[i] ? value : trust[i];
    const auto count = static_cast<std::size_t>(std::count(region.begin(), region.end(), true));
    if (count == 0) fail("{}: its red is over a half at none of the model's UVs", mask.string());
    return count;
  }

  ClipFrame import_frame(std::size_t number) {
    const std::filesystem::path& path = bake_.frames[number];
    const std::vector<Vec3f> points = read_points(path);
    if (points.size() != neutral_.size()) {
      fail("{}: has {} vertices, and {} has {}", path.string(), points.size(),
           neutral_file_.string(), neutral_.size());
    }
    std::vector<Vec3d> moves(points.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      moves[i] = as<double>(points[i]) - as<double>(neutral_[i]);
    }
    if (welded_.parts_twins(moves)) {
      loader_.warn(
          neutral_file_,
          "points that are in one place here part later, and the model follows the first of them");
    }
    repair_->repair(moves);
    ClipFrame frame = welded_.frame(moves);
    if (fit_) {
      std::vector<double> target;
      for (const Vec3f& delta : frame.positions) {
        const Vec3d own = as<double>(delta);
        target.insert(target.end(), {own.x, own.y, own.z});
      }
      const std::vector<double> weights = fit_->solve(target);
      frame.weights.assign(weights.begin(), weights.end());
      residual_ += fit_->residual(weights, target);
    }
    if (bake_.albedo.empty()) return frame;
    frame.albedo = read_image(bake_.albedo[number]);
    if (frame.albedo.format() != Format::rgba8 && frame.albedo.format() != Format::rgba8_srgb) {
      fail("{}: an albedo must have 8 bits a channel", bake_.albedo[number].string());
    }
    return frame;
  }

  const ClipBake& bake_;
  Loader loader_;
  AxisChange axes_;
  std::shared_ptr<const Model> model_;
  std::filesystem::path neutral_file_;
  std::vector<Vec3f> neutral_;
  WeldedModel welded_;
  std::unique_ptr<LaplacianRepair> repair_;
  std::optional<NonNegativeFit> fit_;
  double residual_ = 0;
  ClipBakeResult result_;
};

}  // namespace

ClipBakeResult bake_clip(const ClipBake& bake, const std::filesystem::path& output,
                         const Options& options) {
  const DefaultFloatMode float_mode;
  if (extension_of(output) != ".clip") fail("{}: a 4D clip is written as a .clip", output.string());
  require_model_file(bake.model);
  if (bake.frames.empty()) fail("a clip needs at least one frame");
  if (!bake.albedo.empty() && bake.albedo.size() != bake.frames.size()) {
    fail("--albedo: has {} images for {} frames", bake.albedo.size(), bake.frames.size());
  }
  warn_of_order(bake.frames, options.warn);
  warn_of_order(bake.albedo, options.warn);
  ClipImporter importer(bake, options.warn);
  ClipBakeResult result;
  replace_file(output, [&](const Append& append) { result = importer.write(append); });
  return result;
}

}  // namespace assay
