"""Backends that are correct, but round differently from the example."""

from case import Backend, Patch

# gl_Position stays `invariant` in all of them, which the motion pass's equal depths rely on.
NOT_PRECISE = (
    Patch("frame.glsl", "#define FRAME_GLSL", "#define FRAME_GLSL\n#define precise"),
    Patch("features.glsl", "#define FEATURES_GLSL", "#define FEATURES_GLSL\n#define precise"),
)
POINT = "((m[0] * p.x + m[1] * p.y) + m[2] * p.z) + m[3]"
NORMAL = "(m[0] * n.x + m[1] * n.y) + m[2] * n.z"
UNIT = "v * (1.0 / sqrt(max((v.x * v.x + v.y * v.y) + v.z * v.z, 1e-36)))"


def transforms(point3, point4, normal):
    return (
        Patch("deform.glsl", f"vec3 result = {POINT}", f"vec3 result = {point3}"),
        Patch("deform.glsl", f"vec4 result = {POINT}", f"vec4 result = {point4}"),
        Patch("deform.glsl", NORMAL, normal),
    )


def fused_point(kind):
    return f"fma(m[0], {kind}(p.x), fma(m[1], {kind}(p.y), fma(m[2], {kind}(p.z), m[3])))"


PREMULTIPLIED = (
    *NOT_PRECISE,
    *transforms("m * vec4(p, 1.0)", "m * vec4(p, 1.0)", "mat3(m) * n"),
    Patch(
        "deform.glsl",
        "// The same vertex,",
        """vec3 model_position;

vec4 project_vertex(mat4 m, vec3 world) {
  return hull ? m * vec4(world, 1.0) : (m * draw.pose.model) * vec4(model_position, 1.0);
}

// The same vertex,""",
    ),
    Patch(
        "deform.glsl",
        "v.position = transform_point(",
        "if (!previous) model_position = v.position;\n  v.position = transform_point(",
    ),
    *(
        Patch(f"{stage}.vert", "gl_Position = to_clip", "gl_Position = project_vertex")
        for stage in ("shadow", "surface", "id", "motion")
    ),
)

BUILT_INS = (
    Patch("deform.glsl", UNIT, "normalize(v)"),
    Patch(
        "terms.glsl",
        "v * inversesqrt(max(dot(v, v), 1e-36))",
        "dot(v, v) > 1e-36 ? normalize(v) : v * 1e18",
    ),
    Patch("terms.glsl", "return x * x * x;", "return pow(max(x, 0.0), 3.0);"),
    Patch("terms.glsl", "return t * t * (3.0 - 2.0 * t);", "return smoothstep(0.0, 1.0, t);"),
    Patch("face.frag", "exp2(-49.828922 *", "exp(-34.538776 *"),
    Patch("eye.frag", "length(p - eye.parallax.centre)", "distance(p, eye.parallax.centre)"),
    Patch("sensor_state.frag", "0.9 * old + 0.1 * current", "mix(old, current, 0.1)"),
    Patch("lighting.glsl", "cube(grazing) * grazing * grazing", "pow(grazing, 5.0)"),
    Patch(
        "lighting.glsl", "exp2(-frame.fog_density * depth)", "pow(0.5, frame.fog_density * depth)"
    ),
    Patch("codes.glsl", "sqrt(abs(motion))", "pow(abs(motion), vec2(0.5))"),
    Patch(
        "edge.frag", "abs(before + after - 2.0 * middle)", "distance(before + after, 2.0 * middle)"
    ),
    Patch("taa.frag", "0.25 * (c.r + c.b) + 0.5 * c.g", "dot(c, vec3(0.25, 0.5, 0.25))"),
    Patch("final.frag", "room * room", "pow(room, 2.0)"),
)

FUSED = (
    *transforms(
        fused_point("vec3"),
        fused_point("vec4"),
        "fma(m[0], vec3(n.x), fma(m[1], vec3(n.y), m[2] * n.z))",
    ),
    Patch("deform.glsl", "sum + v * weight", "fma(v, vec3(weight), sum)"),
    Patch(
        "character.glsl",
        "0.4975 * dot(n, frame.sun_direction) + 0.5",
        "fma(0.4975, dot(n, frame.sun_direction), 0.5)",
    ),
    Patch("surface.glsl", "normal * 0.5 + 0.5", "fma(normal, vec3(0.5), vec3(0.5))"),
    Patch("sensor_state.frag", "0.9 * old + 0.1 * current", "fma(vec3(0.9), old, 0.1 * current)"),
    Patch("sensor_state.frag", "old_trend + deviation * gain", "fma(deviation, gain, old_trend)"),
    Patch("lighting.glsl", "ray + n * (2.0 * n_dot_v)", "fma(n, vec3(2.0 * n_dot_v), ray)"),
    Patch("shadows.glsl", "c.xy * 0.5 + 0.5", "fma(c.xy, vec2(0.5), vec2(0.5))"),
    Patch(
        "motion.glsl",
        "(now.xy / now.w - before.xy / before.w)",
        "fma(now.xy, vec2(1.0 / now.w), -before.xy / before.w)",
    ),
    Patch("edge.frag", "before + after - 2.0 * middle", "fma(-2.0, middle, before) + after"),
    Patch("taa.frag", "past += row * down[y]", "past = fma(row, vec3(down[y]), past)"),
    Patch(
        "final.frag",
        "1.0 - room * room / (x - frame.shoulder + room)",
        "fma(vec3(-room), room / (x - frame.shoulder + room), vec3(1.0))",
    ),
)

BACKWARDS = "m[0] * p.x + (m[1] * p.y + (m[2] * p.z + m[3]))"
REARRANGED = (
    *transforms(BACKWARDS, BACKWARDS, "m[0] * n.x + (m[1] * n.y + m[2] * n.z)"),
    Patch("deform.glsl", "int i = 0; i < 4; ++i", "int i = 3; i >= 0; --i"),
    Patch("deform.glsl", UNIT, "v / sqrt(max(v.x * v.x + (v.y * v.y + v.z * v.z), 1e-36))"),
    Patch("terms.glsl", "#endif", "#define lerp(a, b, t) ((a) * (1.0 - (t)) + (b) * (t))\n#endif"),
    Patch("terms.glsl", "v * inversesqrt(", "v / sqrt("),
    Patch("terms.glsl", "(x - a) / (b - a)", "(x - a) * (1.0 / (b - a))"),
    Patch("split.glsl", "mix(", "lerp("),
    Patch("character.glsl", "mix(", "lerp("),
    Patch("face.frag", "mix(tones.shade, base.rgb", "lerp(tones.shade, base.rgb"),
    Patch("eye.frag", "mix(base, mixed", "lerp(base, mixed"),
    Patch("sensor_state.frag", "sum / count : old", "sum * (1.0 / count) : old"),
    Patch("sensor_state.frag", "0.9 * old + 0.1 * current", "old + (current - old) / 10.0"),
    Patch("lighting.glsl", "mix(color, frame.fog_color", "lerp(color, frame.fog_color"),
    Patch("lighting.glsl", "mix(pole", "lerp(pole"),
    Patch("screen.glsl", "p.xyz / p.w", "p.xyz * (1.0 / p.w)"),
    Patch("screen.glsl", "xy / vec2(frame.size)", "xy * (1.0 / vec2(frame.size))"),
    Patch(
        "motion.glsl",
        "(now.xy / now.w - before.xy / before.w) * 0.5",
        "(now.xy / now.w * 0.5 + 0.5) - (before.xy / before.w * 0.5 + 0.5)",
    ),
    Patch("edge.frag", "mix(c4", "lerp(c4"),
    Patch("taa.frag", "mix(color", "lerp(color"),
    Patch("taa.frag", "int y = 0; y < 4; ++y", "int y = 3; y >= 0; --y"),
    Patch(
        "final.frag",
        "room * room / (x - frame.shoulder + room)",
        "room * (room / (x + (room - frame.shoulder)))",
    ),
)

VARIANTS = [
    Backend("not_precise", NOT_PRECISE),
    Backend("premultiplied", PREMULTIPLIED),
    Backend("built_ins", BUILT_INS),
    Backend("fused", FUSED),
    Backend("rearranged", REARRANGED),
]
