"""Mistakes in the passes that make the shadow maps and the G-buffer."""

from functools import partial

from case import Edit, Patch, fault

shadow = partial(fault, "shadow")
gbuffer = partial(fault, "gbuffer")

NO_SKIN = Patch("deform.glsl", "if (previous ? previous_skinned : skinned) skin(previous, v);", "")

FAULTS = [
    shadow("no_slope_bias", "shadow", Edit("/shadows/slope_bias", 2, 0)),
    shadow("no_constant_bias", "shadow", Edit("/shadows/constant_bias", 1, 0)),
    shadow("character_not_in_cascades", "shadow", Edit("/draws/1/state/scene_shadow", True, False)),
    shadow("shadow_without_skinning", "motion", NO_SKIN, modules=("shadow.vert",)),
    shadow(
        "shadow_half_texel_off",
        "shadow",
        Patch("shadow.vert", "uvs = world.uvs;", "uvs = world.uvs; gl_Position.x += 1.0 / 2048.0;"),
    ),
    gbuffer("half_lambert_0.5", "cloth", Patch("character.glsl", "0.4975", "0.5")),
    gbuffer(
        "dither_transposed",
        "dither",
        Patch("coverage.glsl", "4 * cell.y + cell.x", "4 * cell.x + cell.y"),
    ),
    gbuffer("dither_16_levels", "dither", Patch("coverage.glsl", "17.0 *", "16.0 *")),
    # The update has been made before the draws, so the sensor stage only keeps its result.
    gbuffer(
        "sensor_read_after_update",
        "sensor_start",
        Patch(
            "sensor_state.frag",
            "  if (column < color_columns) {",
            "  out_state = vec4(old, 0.0); return; if (column < color_columns) {",
        ),
        updated_sensor=True,
    ),
    gbuffer("eyes_at_0x85", "eye", Edit("/draws/*/state/stencil", 0xA5, 0x85)),
    gbuffer(
        "winding_reversed",
        "body",
        Edit("/draws/*/state/front_face", "counter_clockwise", "clockwise"),
    ),
    gbuffer(
        "no_jitter",
        "taa",
        *(
            Patch(file, "camera.world_to_clip", "camera.world_to_still_clip")
            for file in ("surface.vert", "motion.vert", "id.vert")
        ),
    ),
    gbuffer(
        "normal_not_renormalised",
        "body",
        Patch("surface.glsl", "safe_normalize(gl_FrontFacing", "(gl_FrontFacing"),
    ),
    gbuffer("body_highlight_1.0", "body", Patch("control.glsl", "1.03", "1.0")),
    gbuffer("face_not_mirrored", "face", Patch("face.frag", "uv.x = 1.0 - uv.x;", "{}")),
    gbuffer("face_exp_for_exp2", "face", Patch("face.frag", "exp2(", "exp(")),
    gbuffer(
        "expression_rows_not_reversed",
        "face",
        Patch("face.frag", "cells.y - 1 - index / cells.x", "index / cells.x"),
    ),
    gbuffer(
        "parallax_not_interpolated",
        "eye",
        Patch("eye.frag", "i - 1.0 + saturate(gap / max(gap - next, 1e-12))", "i"),
    ),
    gbuffer(
        "eye_ramp_rows_swapped",
        "eye",
        Patch("eye.frag", "[0], texel, 0.875", "[0], texel, 0.375"),
        Patch("eye.frag", "[2], texel, 0.375", "[2], texel, 0.875"),
    ),
    gbuffer(
        "eye_matcap_without_normal", "eye", Patch("eye.frag", "eye.matcap.normal_blend", "0.0")
    ),
    gbuffer("cloth_group_one_low", "cloth", Patch("control.glsl", "group = i;", "group = i - 1;")),
    gbuffer(
        "detail_z_not_rebuilt",
        "cloth_detail",
        Patch("cloth.frag", "t.z * mix(1.0, d.z, saturate(k))", "t.z"),
    ),
    gbuffer("mip_bias_half", "cloth", Edit("/materials/*/mip_bias", 0, 0.5)),
    gbuffer("nearest_mip", "scenery", Edit("/materials/*/mip_filter", "linear", "nearest")),
    gbuffer(
        "normal_map_green_flipped",
        "scenery",
        Patch("normal_map.glsl", "- gradient_v * t.y", "+ gradient_v * t.y"),
    ),
    gbuffer(
        "light_map_without_base", "scenery", Patch("scenery.glsl", "aux += base.rgb *", "aux +=")
    ),
    gbuffer("socks_flags_dropped", "socks", Edit("/draws/*/state/flags", 3, 0)),
    gbuffer(
        "socks_square_for_cube",
        "socks",
        Patch(
            "socks.frag",
            "cube(saturate(dot(N, view_direction())))",
            "pow(saturate(dot(N, view_direction())), 2.0)",
        ),
    ),
    gbuffer("hair_band_linear", "hair", Patch("hair.frag", "smooth_step", "linear_step")),
    gbuffer(
        "outline_mix_reversed",
        "cloth",
        Patch("hull.frag", "vec3(1.0), base.rgb", "base.rgb, vec3(1.0)"),
    ),
]
