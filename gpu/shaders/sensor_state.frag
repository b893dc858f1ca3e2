#version 450
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D sensor_samples;

layout(location = 0) out vec4 out_state;

vec2 update_shadow(vec2 old, float mean, float control) {
  float deviation = control * (mean - 0.5);
  if (control > 999.0) return vec2(saturate(deviation));
  float old_trend = old.y - 0.5;
  float gain = pow(1.001 - abs(old_trend), 10.0) + 0.01;
  float new_trend = old_trend + deviation * gain;
  return saturate(vec2(old.x + new_trend, new_trend + 0.5));
}

void main() {
  int column = this_pixel().x;
  vec3 sum = vec3(0.0);
  float count = 0.0;
  float control = 0.0;
  for (int row = 0; row < probe_rows; ++row) {
    vec4 probe = texelFetch(sensor_samples, ivec2(column, row), 0);
    if (probe.a > 0.001) {
      sum += probe.rgb;
      count += 1.0;
      control = probe.a;
    }
  }

  vec3 old = texelFetch(previous_sensor_state, ivec2(column, 0), 0).rgb;
  if (column < color_columns) {
    vec3 current = count > 0.0 ? sum / count : old;
    out_state = vec4(0.9 * old + 0.1 * current, 0.0);
  } else {
    out_state = vec4(count > 0.0 ? update_shadow(old.xy, sum.r / count, control) : old.xy, 0.0, 0.0);
  }
}
