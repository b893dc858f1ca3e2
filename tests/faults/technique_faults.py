"""Mistakes in the materials and stages that only some scenes use."""

from functools import partial

from case import Patch, fault

gbuffer = partial(fault, "gbuffer")

FAULTS = [
    gbuffer("glow_from_blue", "two_map", Patch("two_map.frag", "uvs).g", "uvs).b")),
    gbuffer(
        "threshold_on_half_lambert",
        "two_map",
        Patch("two_map.frag", "dot(N, frame.sun_direction) >", "half_lambert(N) >"),
    ),
    gbuffer(
        "cornea_for_humour",
        "human_eye",
        Patch("human_eye.frag", "n, eye.humour_index)", "n, eye.cornea_index)"),
    ),
    gbuffer("eyelids_plain_gaussian", "human_eye", Patch("human_eye.frag", "eye.power)", "1.0)")),
    gbuffer("lips_reversed", "mouth", Patch("mouth.frag", "lips[i]", "lips[5 - i]")),
    gbuffer(
        "five_lip_angles",
        "mouth",
        Patch("mouth.frag", "i < 6; ++i) {\n    float turn", "i < 5; ++i) {\n    float turn"),
    ),
    gbuffer("glass_exit_not_turned", "chimes", Patch("glass.frag", "axes * (texel", "(texel")),
    gbuffer("cube_face_mirrored", "chimes", Patch("glass.frag", "vec2(side * d.x,", "vec2(d.x,")),
    gbuffer(
        "layer_over_for_multiply",
        "cut",
        Patch("mask_layers.glsl", "layer.multiply ? below * paint : paint", "paint"),
        modules=("scenery.frag",),
    ),
    fault(
        "linear_depth",
        "distance_for_depth",
        "cut",
        Patch(
            "linear_depth.frag", "-dot(own_relative(), frame.camera.back)", "length(own_relative())"
        ),
    ),
    fault("object_id", "ids_not_mapped", "cut", Patch("object_id.frag", "has_table ?", "false ?")),
    fault("clouds", "clouds_drift_upwind", "clouds", Patch("clouds.frag", "- drift", "+ drift")),
    fault(
        "clouds",
        "clouds_linear_edge",
        "clouds",
        Patch("clouds.frag", "smooth_step(", "linear_step("),
    ),
    fault(
        "rain_sheet",
        "sheet_alpha_ignored",
        "rain_sheet",
        Patch("rain_sheet.frag", "texel.a * ", ""),
    ),
    fault(
        "rain_sheet",
        "sheet_at_corner",
        "rain_sheet",
        Patch("rain_sheet.frag", "gl_FragCoord.xy", "floor(gl_FragCoord.xy)"),
    ),
    fault("final", "tint_ignored", "rain", Patch("final.frag", " * frame.tint", "")),
]
