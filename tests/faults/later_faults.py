"""Mistakes in the stages that follow the G-buffer."""

from functools import partial

from case import Edit, Patch, fault

sensor = partial(fault, "sensor")
lighting = partial(fault, "lighting", modules=("lighting_*",))
effects = partial(fault, "effects", modules=("*.effects.frag",))
motion = partial(fault, "motion", modules=("motion*", "taa.frag"))
edge = partial(fault, "edge")
taa = partial(fault, "taa", modules=("taa.frag",))
final = partial(fault, "final")

FAULTS = [
    sensor(
        "category_5_not_excluded",
        "sensor_start",
        Patch("sensor_samples.frag", " && category != category_character", ""),
    ),
    sensor(
        "probe_y_flipped",
        "sensor",
        Patch("sensor_samples.frag", "c.xy / c.w * 0.5", "c.xy / c.w * vec2(0.5, -0.5)"),
    ),
    sensor(
        "shadow_probe_inverted",
        "sensor",
        Patch("sensor_samples.frag", "1.0 - textureLod", "textureLod"),
    ),
    sensor(
        "sensor_rate_one_eighth",
        "sensor",
        Patch("sensor_state.frag", "0.9 * old + 0.1 *", "0.875 * old + 0.125 *"),
    ),
    sensor("sensor_gain_1.0", "sensor_start", Patch("sensor_state.frag", "pow(1.001", "pow(1.0")),
    lighting("fog_exp_for_exp2", "lighting", Patch("lighting.glsl", "exp2(", "exp(")),
    lighting(
        "fresnel_fourth_power",
        "lighting",
        Patch("lighting.glsl", "cube(grazing) * grazing * grazing", "cube(grazing) * grazing"),
    ),
    lighting(
        "no_normal_offset",
        "shadow",
        Patch("shadows.glsl", "p + n * frame.shadow_views[view].normal_offset", "p"),
    ),
    lighting("one_shadow_tap", "shadow", Patch("shadows.glsl", "reach = 0.5 /", "reach = 0.0 /")),
    lighting(
        "farthest_cascade_first",
        "shadow",
        Patch("shadows.glsl", "int i = 0; i < 4; ++i", "int i = 3; i >= 0; --i"),
    ),
    lighting(
        "sensed_flag_ignored",
        "sensor",
        Patch("lighting.glsl", "if ((flags & flag_sensed) == 0u) ", ""),
    ),
    lighting(
        "unprojected_at_corner",
        "lighting",
        Patch("screen.glsl", "return gl_FragCoord.xy /", "return floor(gl_FragCoord.xy) /"),
    ),
    effects("over_for_add", "effects", Edit("/draws/*/state/blend", "add", "over")),
    effects("blended_not_culled", "effects", Edit("/draws/[12]/state/cull", "back", "none")),
    effects(
        "alpha_applied_twice",
        "effects",
        Patch("surface.glsl", "storable(color).rgb", "storable(color).rgb * saturate(alpha)"),
    ),
    effects(
        "flags_overwritten",
        "effects",
        Patch("surface.glsl", "flags | flag_blended", "flag_blended"),
    ),
    effects(
        "blended_without_fog",
        "doll",
        Patch(
            "lighting.glsl", "fogged(color + surface.aux, surface.relative)", "color + surface.aux"
        ),
    ),
    motion("motion_zero_0.5", "motion", Patch("codes.glsl", "0.498039216", "0.5")),
    motion(
        "motion_without_skinning",
        "motion",
        Patch("deform.glsl", "joint_at(previous, joints[i])", "joint_at(this_frame, joints[i])"),
    ),
    motion(
        "motion_with_jitter",
        "taa",
        Patch("motion.vert", "frame.camera.world_to_still_clip", "frame.camera.world_to_clip"),
    ),
    motion(
        "motion_y_flipped",
        "motion",
        Patch("motion.glsl", "if (frame.motion_y_up)", "if (!frame.motion_y_up)"),
    ),
    motion("sky_without_motion", "motion", Patch("motion_sky.frag", "previous_camera", "camera")),
    edge("edge_other_luma", "doll", Patch("edge.frag", "0.25, 0.5, 0.25", "0.299, 0.587, 0.114")),
    edge("edge_temporal_bits_kept", "edge", Patch("edge.frag", " & category_mask", "")),
    edge(
        "edge_direction_swapped",
        "edge",
        Patch("edge.frag", "bend(b2, b5, b8) >=", "bend(b2, b5, b8) <"),
    ),
    edge("edge_linear_brightness", "edge", Patch("edge.frag", "sqrt(", "(")),
    taa(
        "bilinear_history",
        "motion",
        Patch(
            "taa.frag",
            "catmull_rom(float t) {",
            "catmull_rom(float t) { return vec4(0.0, 1.0 - t, t, 0.0);",
        ),
    ),
    taa("motion_not_dilated", "motion", Patch("taa.frag", "nearest = neighbour(i);", "")),
    taa(
        "history_not_clipped",
        "motion",
        Patch(
            "taa.frag",
            "clip_to_neighbours(read_history(history_uv), color)",
            "read_history(history_uv)",
        ),
    ),
    taa("motion_added", "motion", Patch("taa.frag", "- nearest_motion()", "+ nearest_motion()")),
    taa("temporal_bits_ignored", "taa", Patch("taa.frag", "0.5 * temporal", "0.0")),
    taa("decoded_about_0.5", "motion", Patch("codes.glsl", "stored - motion_zero", "stored - 0.5")),
    final("exposure_ignored", "final", Patch("final.frag", " * frame.exposure", "")),
    final(
        "clipped_before_shoulder",
        "final",
        Patch("final.frag", "float room =", "x = saturate(x); float room ="),
    ),
    final(
        "srgb_applied_twice",
        "final",
        Patch("final.frag", ", 1.0);", ", 1.0); out_color = pow(out_color, vec4(1.0 / 2.2));"),
    ),
    # The target encodes sRGB, so that is undone to leave the plain power in its place.
    final(
        "gamma_2.2_for_srgb",
        "final",
        Patch(
            "final.frag",
            ", 1.0);",
            """, 1.0);
  vec3 c = pow(out_color.rgb, vec3(1.0 / 2.2));
  out_color.rgb = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));""",
        ),
    ),
]
