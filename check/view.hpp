// Which triangles may cover a quad of one viewport, and which of them may be the nearest.
#pragma once

#include <functional>
#include <vector>

#include "check/triangle.hpp"
#include "check/world_errors.hpp"

namespace assay {

struct LooseTouch {
  /// Among the frame's.
  std::size_t draw;
  std::uint32_t index;
  bool front;
  LooseTriangle triangle;
  LooseCoverage coverage;
  /// As it is stored.
  Range depth;
};

class LooseView {
 public:
  struct Setting {
    Viewport viewport;
    Mat4f world_to_clip;
    std::vector<std::size_t> draws;
    /// A shadow view has depth bias, and culls nothing.
    bool shadow = false;
  };

  LooseView(const StageContext& context, const WorldErrors& errors, Setting setting);

  /// Those that may cover any of these lanes, in submission order.
  void touches(Vec2<int> quad, unsigned lanes, const Profile& profile,
               std::vector<LooseTouch>& found) const;

  /// The same, but a lane is left in `may` only where the triangle may be the nearest that is not
  /// discarded. Gives the lanes that may stay empty.
  unsigned winners(Vec2<int> quad, unsigned lanes, const Profile& profile,
                   const std::function<Maybe(const LooseTouch&)>& survives,
                   std::vector<LooseTouch>& found) const;

 private:
  struct Listed {
    /// Among the setting's draws.
    std::uint32_t draw;
    std::uint32_t index;
    /// Pixels, both ends included: left, top, right and bottom.
    std::array<std::int16_t, 4> box;
    /// Its part of `polygons_`.
    std::uint32_t first_corner;
    std::uint32_t corners;
  };

  struct DrawFacts {
    std::vector<LooseVertex> vertices;
    /// Whether a triangle is drawn if it goes clockwise on the screen, and if it does not.
    std::array<bool, 2> drawn;
    bool clockwise_front;
  };

  void list_draw(std::uint32_t draw);
  void add_polygon(const std::array<LooseVertex, 3>& corners);
  void enter(Listed listed, Vec2d low, Vec2d high);
  [[nodiscard]] std::array<LooseVertex, 3> corners_of(const Listed& listed) const;
  [[nodiscard]] LooseTriangle triangle_of(const Listed& listed, const Profile& profile) const;
  void set_depth(Vec2<int> quad, const Profile& profile, LooseTouch& touch) const;

  const StageContext& context_;
  Setting setting_;
  std::vector<DrawFacts> draws_;
  std::vector<Listed> listed_;
  std::vector<Vec2d> polygons_;
  int cells_across_;
  std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace assay
