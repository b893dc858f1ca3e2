"""Every case: the faults, the correct variants, an engine of its own, and the plain backend."""

from dataclasses import replace

import later_faults
import surface_faults
import technique_faults
from case import Backend, Case, Patch
from shots import SHOTS
from variants import VARIANTS

UNPATCHED = Backend("unpatched")

# The doll has every material of hers, and each stage that always runs.
# The others are close-ups of the most sensitive formulas.
VARIANT_SHOTS = ("doll", "cloth", "eye", "face", "lighting", "sensor", "motion")

# Wrapped diffuse light, squared fog, a bilinear history, and clamping in RGB. Blended surfaces
# keep assay's lighting, as `effects` is not external.
OWN_ENGINE = Backend(
    "own_engine",
    (
        Patch(
            "lighting.glsl",
            "saturate(dot(n, frame.sun_direction))",
            "saturate((dot(n, frame.sun_direction) + 0.3) / 1.3)",
        ),
        Patch(
            "lighting.glsl",
            "mix(vec3(1.0), frame.sun_color, surface.scalar * sunlight)",
            "(0.6 * frame.sun_color + mix(frame.ambient_ground, frame.ambient_sky, sunlight))",
        ),
        Patch(
            "lighting.glsl",
            "exp2(-frame.fog_density * depth)",
            "exp(-frame.fog_density * frame.fog_density * depth * depth)",
        ),
        Patch("lighting.glsl", "cube(1.0 - abs(d.y))", "1.0 - sqrt(abs(d.y))"),
        Patch(
            "taa.frag",
            "catmull_rom(float t) {",
            "catmull_rom(float t) { return vec4(0.0, 1.0 - t, t, 0.0);",
        ),
        Patch("taa.frag", "vec3 ycocg(vec3 c) {", "vec3 ycocg(vec3 c) { return c;"),
        Patch("taa.frag", "vec3 middle =", "return clamp(past, low, high); vec3 middle ="),
        Patch("taa.frag", "frame.history_weight * saturate(1.0 - 0.5 * temporal)", "0.95"),
    ),
    modules=("lighting_*", "taa.frag", "face.frag"),
    external="lighting,taa",
)
WRONG_FACE = replace(
    OWN_ENGINE,
    name="own_engine_wrong_face",
    changes=(*OWN_ENGINE.changes, Patch("face.frag", ": 0.5 * sdf.r;", ": sdf.r;")),
)


def on_shots(group, backend, shots, stage=None):
    return [Case(f"{backend.name}.{shot}", group, backend, shot, stage) for shot in shots]


CASES = [
    *surface_faults.FAULTS,
    *later_faults.FAULTS,
    *technique_faults.FAULTS,
    *(case for variant in VARIANTS for case in on_shots("variant", variant, VARIANT_SHOTS)),
    *on_shots("engine", OWN_ENGINE, ("face", "doll")),
    *on_shots("engine", WRONG_FACE, ("face",), "gbuffer"),
    *on_shots("unpatched", UNPATCHED, SHOTS),
]

QUICK = (
    "half_lambert_0.5",
    "dither_transposed",
    "sensor_read_after_update",
    "motion_zero_0.5",
    "eyes_at_0x85",
    "category_5_not_excluded",
    "motion_without_skinning",
    "face_not_mirrored",
    "rearranged.motion",
    "own_engine.face",
    "own_engine_wrong_face.face",
)
