// The base colour, and the two ways in which a fragment is discarded.
#include "material.glsl"

#include "mask_layers.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 vertex_color;

const float dither_matrix[16] = float[](1, 13, 4, 16, 9, 5, 12, 8, 3, 15, 2, 14, 11, 7, 10, 6);

vec4 read_base(vec4 at) {
  vec4 base_rgba = read(color_texture, at) * vec4(material.color, material.alpha);
  if (vertex_tint) base_rgba *= vertex_color;
  return vec4(layered(base_rgba.rgb, at), base_rgba.a);
}

// Call it after the last read, as a discarded pixel no longer helps its quad to choose mips.
void discard_uncovered(float alpha) {
  if (dithered) {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    if (17.0 * material.fade - dither_matrix[4 * cell.y + cell.x] - 0.01 < 0.0) discard;
  }
  if (alpha_tested) {
    if (!(alpha >= material.alpha_cutoff)) discard;
  }
}
