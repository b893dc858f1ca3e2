#version 450
#include "character.glsl"

const int blend_add = 0;
const int blend_multiply = 1;

struct Parallax {
  vec2 centre;
  float radius;
  float amplitude;
  float exponent;
};

struct Matcap {
  vec3 color;
  float strength;
  float scale;
  float normal_blend;
  float threshold;
};

struct Layer {
  vec3 color;
  float opacity;
  vec2 scroll;
  vec2 oscillation;
  float depth;
  float angle;
  float speed;
  float frequency;
  int blend;
  bool convert;
};

layout(set = 1, binding = 1, std140) uniform Eye {
  vec3 reference_axis;
  Parallax parallax;
  Matcap matcap;
  Layer layers[3];
} eye;

TEXTURE(ramp, 5);
TEXTURE(matcap_texture, 6);
TEXTURE(layer_0, 7);
TEXTURE(layer_1, 8);
TEXTURE(layer_2, 9);

float bowl(vec2 p) {
  float r = saturate(length(p - eye.parallax.centre) / eye.parallax.radius);
  return eye.parallax.amplitude * (1.0 - safe_pow(r, eye.parallax.exponent));
}

// Where the view ray meets the bowl. `view` is V in the frame T, B, N.
vec2 march(vec2 uv, vec3 view) {
  float n_dot_v = view.z;
  float steps = ceil(16.0 - 12.0 * abs(n_dot_v));
  float step_depth = eye.parallax.amplitude / steps;
  vec2 step_uv = vec2(view.x, -view.y) * (-step_depth / max(abs(n_dot_v), 0.1));
  float gap = bowl(uv);
  float crossing = 0.0;
  // The bound ends the loop even if a damaged mesh has made `steps` NaN.
  for (float i = 1.0; gap > 0.0 && i <= 16.0; ++i) {
    float next = bowl(uv + step_uv * i) - step_depth * i;
    if (next <= 0.0 || i >= steps) {
      crossing = i - 1.0 + saturate(gap / max(gap - next, 1e-12));
      break;
    }
    gap = next;
  }
  return uv + step_uv * crossing;
}

vec4 layer_uvs(Layer layer, vec2 pupil_uv) {
  vec2 centre = eye.parallax.centre;
  float wave = sin(turns_to_radians(layer.frequency * frame.time));
  vec2 p = mix(uvs.xy, pupil_uv, layer.depth) - centre;
  p = rotate(p, layer.angle + layer.speed * frame.time) +
      (centre + layer.scroll * frame.time + layer.oscillation * wave);
  return p.xyxy;
}

vec3 blend_layer(vec3 base, Layer layer, vec4 texel, float ramp_row) {
  vec3 c = texel.rgb;
  vec3 paint = (layer.convert ? ((0.305306 * c + 0.682171) * c + 0.012523) * c : c) * layer.color;
  float weight = (has_ramp ? look_up(ramp, vec2(texel.a, ramp_row)).r : texel.a) * layer.opacity;
  vec3 mixed;
  if (layer.blend == blend_add) {
    mixed = base + paint;
  } else if (layer.blend == blend_multiply) {
    mixed = base * paint;
  } else {
    mixed = mix(1.0 - 2.0 * (1.0 - base) * (1.0 - paint), 2.0 * base * paint,
                lessThan(base, vec3(0.5)));
  }
  return mix(base, mixed, weight);
}

vec3 with_layers(vec3 base, vec2 pupil_uv) {
  if (has_layer_0) {
    vec4 texel = read(layer_0, layer_uvs(eye.layers[0], pupil_uv));
    base = blend_layer(base, eye.layers[0], texel, 0.875);
  }
  if (has_layer_1) {
    vec4 texel = read(layer_1, layer_uvs(eye.layers[1], pupil_uv));
    base = blend_layer(base, eye.layers[1], texel, 0.625);
  }
  if (has_layer_2) {
    vec4 texel = read(layer_2, layer_uvs(eye.layers[2], pupil_uv));
    base = blend_layer(base, eye.layers[2], texel, 0.375);
  }
  return base;
}

vec3 matcap_light(mat3 tangent_frame) {
  vec2 centre = eye.parallax.centre;
  vec2 xy = vec2(uvs.x - centre.x, centre.y - uvs.y) * eye.matcap.scale;
  vec3 sphere = vec3(xy, sqrt(max(1.0 - dot(xy, xy), 0.0)));
  vec3 d = mix(sphere, vec3(0.0, 0.0, 1.0), eye.matcap.normal_blend);
  vec3 texel = look_up(matcap_texture, matcap_uv(safe_normalize(tangent_frame * d))).rgb;
  bool bright = greatest(texel) >= eye.matcap.threshold;
  return bright ? texel * eye.matcap.color * eye.matcap.strength : vec3(0.0);
}

void main() {
  vec3 N = surface_normal();
  vec3 top = mat3(draw.head_right, draw.head_up, draw.head_forward) * eye.reference_axis;
  vec3 T = safe_normalize(cross(top, N));
  mat3 tangent_frame = mat3(T, cross(N, T), N);
  bool flagged = vertex_value() > 0.5;

  vec2 pupil_uv = flagged ? march(uvs.xy, view_direction() * tangent_frame) : uvs.xy;
  vec4 pupil_uvs = vec4(pupil_uv, uvs.zw);
  vec3 base = read_base(pupil_uvs).rgb;
  // The layers are read outside the branch, as the flag may differ within a quad.
  vec3 layered = with_layers(base, pupil_uv);
  if (flagged) base = layered;

  Tones tones;
  tones.lit = linear_step(0.3, 0.6, half_lambert(draw.head_forward));
  tones.shade = shade_side(base, pupil_uvs);
  tones.color = mix(tones.shade, base, tones.lit);
  apply_sensor(tones);
  if (has_matcap_texture && flagged) add_to_both(tones, matcap_light(tangent_frame));
  finish(tones, N, read_base(uvs).a);
}
