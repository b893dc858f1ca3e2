#version 450
#include "surface.glsl"

layout(set = 1, binding = 1, std140) uniform HumanEye {
  vec3 iris_color;
  float iris_radius;
  float limbus;
  float pupil_size;
  float painted_size;
  vec2 pupil_offset;
  float cornea_height;
  float cornea_thickness;
  float cornea_index;
  float humour_index;
  vec3 mean;
  vec3 tangent;
  vec3 bitangent;
  vec2 sharpness;
  float amplitude;
  float power;
  vec3 vein_color;
  vec3 glint_color;
  float vein_strength;
  float reflectance;
  float shininess;
} eye;

TEXTURE(iris_texture, 5);
TEXTURE(vein_texture, 6);

vec2 slope(vec3 ray, vec3 n, float index) {
  float cosine = saturate(-dot(ray, n));
  vec3 bent = ray - n * (sqrt(cosine * cosine + (index * index - 1.0)) - cosine);
  return bent.xy / max(-bent.z, 0.1);
}

vec2 iris_uv(vec2 point, vec3 N) {
  mat3 axes = mat3(draw.head_right, draw.head_up, draw.head_forward);
  vec3 ray = -view_direction() * axes;
  vec3 n = N * axes;
  float from_axis = length(point) / eye.iris_radius;
  float depth = eye.cornea_height * saturate(1.0 - from_axis * from_axis);
  vec2 hit = point + slope(ray, n, eye.cornea_index) * min(depth, eye.cornea_thickness) +
             slope(ray, n, eye.humour_index) * max(depth - eye.cornea_thickness, 0.0);

  vec2 p = hit / eye.iris_radius;
  p -= eye.pupil_offset * saturate(1.0 - length(p));
  float stretch = (1.0 - eye.painted_size) / (1.0 - eye.pupil_size);
  p *= stretch + (eye.painted_size - eye.pupil_size * stretch) / max(length(p), eye.pupil_size);
  return 0.5 + vec2(0.5, -0.5) * p;
}

float past_eyelids(vec3 d) {
  vec2 aside = vec2(dot(d, eye.tangent), dot(d, eye.bitangent));
  float exponent = pow(dot(aside * aside, eye.sharpness), eye.power);
  return saturate(eye.amplitude * saturate(dot(d, eye.mean)) * exp(-min(exponent, 64.0)));
}

void main() {
  vec3 N = surface_normal();
  vec2 point = vec2(uvs.x - 0.5, 0.5 - uvs.y);
  vec4 base = read_base(uvs);
  vec3 color = base.rgb;
  if (has_vein_texture) {
    color = mix(color, eye.vein_color, read(vein_texture, uvs).r * eye.vein_strength);
  }
  float sclera =
      smooth_step(eye.iris_radius - eye.limbus, eye.iris_radius + eye.limbus, length(point));
  color = mix(read(iris_texture, iris_uv(point, N).xyxy).rgb * eye.iris_color, color, sclera);

  float open = past_eyelids(vec3(2.0 * point, sqrt(saturate(1.0 - 4.0 * dot(point, point)))));
  vec3 aux = read_glow() + eye.glint_color * (lobe(N, eye.shininess) * open);
  put_surface(false, N, vec4(color, eye.reflectance) * open, aux, 1.0, base.a);
}
