// For the stages that only some frames run. Set 1 is laid out as a material's, and added_stages.cpp
// fills it. Set 2 holds what they read.
#include "material.glsl"
#include "screen.glsl"

layout(set = 2, binding = 0) uniform sampler2D color_before;
layout(set = 2, binding = 1) uniform sampler2D gbuffer_depth;
layout(set = 2, binding = 2) uniform sampler2D gbuffer_category;

vec3 own_color() { return texelFetch(color_before, this_pixel(), 0).rgb; }

vec3 own_relative() { return unproject(texelFetch(gbuffer_depth, this_pixel(), 0).r); }

bool is_sky() { return (fetch_code(gbuffer_category, this_pixel()) & category_mask) == category_sky; }

float scrolled(float tiles_a_second, float time) { return fract(tiles_a_second * time); }
