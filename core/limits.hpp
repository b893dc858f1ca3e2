// What assay refuses to go past. docs/scene-format.md lists these for users.
#pragma once

#include <cstddef>

namespace assay::limits {

/// Pixels along one side of a target or a texture.
inline constexpr int image_side = 16384;
/// Pixels in a target or a texture. At 16 bytes each, with mips, offsets stay below 2^31.
inline constexpr std::size_t image_pixels = std::size_t{8192} * 8192;
inline constexpr std::size_t triangles = 50'000'000;
inline constexpr std::size_t draws = 100'000;
/// In a .unity.json file: its bones, the bytes of a path, and a mesh's vertices times its shapes.
inline constexpr std::size_t bones = 10'000;
inline constexpr std::size_t bone_path = 4096;
inline constexpr std::size_t shape_deltas = 50'000'000;
/// Frame folders have four digits.
inline constexpr int frames = 10'000;
/// Of a simulation, from frame 0: over four and a half hours.
inline constexpr int steps = 1'000'000;
inline constexpr int threads = 256;
/// Levels of arrays and objects in a JSON file.
inline constexpr int nesting = 64;
/// Levels of scene files that include one another, and of materials that inherit.
inline constexpr std::size_t include_depth = 16;
inline constexpr std::size_t inheritance = 64;
/// In a scene of `bake light2d`.
inline constexpr std::size_t plane_shapes = 1000;
/// Corners of one OBJ face. Triangulation is quadratic in this.
inline constexpr std::size_t face_corners = 255;
/// Bytes in one input file. The decoders count in `int`.
inline constexpr std::size_t file_bytes = (std::size_t{1} << 31) - 1;

}  // namespace assay::limits
