#include "bake/face_sdf.hpp"

#include "core/matrix.hpp"

namespace assay {

double threshold_at(double degrees) { return 0.5 - 0.5 * sin_cos_degrees(degrees).y; }

Image encode_face_sdf(const Thresholds& thresholds) {
  Image image(Format::rgba8, thresholds.size);
  auto value = thresholds.values.begin();
  for (int y = 0; y < thresholds.size.height; ++y) {
    for (int x = 0; x < thresholds.size.width; ++x) {
      // Red stays full under any alpha, so that filtering across the join is continuous.
      const auto doubled = static_cast<float>(2 * *value++);
      image.store(x, y, {doubled, 0, 0, doubled - 1});
    }
  }
  return image;
}

}  // namespace assay
