"""The doll's clip: two strides on the spot, a wave, and a turn of the head."""

import numpy as np

from .maths import Array, cos, floats, sin, steps, vectors
from .skeleton import BONES, SIDES, Clip

STRIDE_SECONDS = 4 / 3
STRIDES = 2
KEYS = 65
THIGH_SWING = 14


def leg(side: str, x: int, phase: Array) -> dict[str, Array]:
    """The leg is furthest forward at a phase of 90, and its knee bends as it comes through."""
    thigh = -THIGH_SWING * sin(phase) - 5 * np.maximum(cos(phase), 0) ** 2
    knee = 3 + 40 * np.maximum(cos(phase + 30), 0) ** 2
    return {
        f"{side}_thigh": vectors(thigh, -3 * x, -1.2 * x - 2 * x * cos(phase)),
        f"{side}_shin": vectors(knee, 0, 0),
        f"{side}_foot": vectors(-0.6 * (thigh + knee), 0, 0),
    }


def walk() -> Clip:
    phase = steps(KEYS, 0, 360 * STRIDES)
    glance = phase / STRIDES
    head_tilt = 5 + 2.5 * sin(phase - 150)
    angles = {
        "hips": vectors(0, -4 * sin(phase), -2 * cos(phase)),
        "chest": vectors(-1, 6 * sin(phase), 3 * cos(phase) - 1),
        "neck": vectors(1, -2 * sin(phase), 1),
        "head": vectors(2 + sin(2 * phase), 10 * cos(glance + 20) - 2, head_tilt),
        "left_arm": vectors(5 * sin(phase), 0, 2 + 2 * sin(2 * phase)),
        "left_forearm": vectors(4 * sin(phase - 40), 0, 0),
        "left_hand": vectors(0, 0, 5 * sin(phase - 70)),
        "right_arm": vectors(0, 0, 1.5 * sin(2 * phase)),
        "right_forearm": vectors(0, 0, 3 + 7 * sin(2 * phase - 20)),
        "right_hand": vectors(0, 0, 9 * sin(2 * phase - 70)),
    }
    for side, x in SIDES.items():
        angles |= leg(side, x, phase + 90 - 90 * x)
    # The tails rest plumb however the head tilts. The scene's dynamic bones swing them.
    for side in SIDES:
        angles[f"{side}_tail"] = vectors(2, 0, -0.9 * head_tilt)
    sway = vectors(-0.008 * cos(phase), 0.007 * (cos(2 * phase) - 1), 0)
    times = phase / 360 * STRIDE_SECONDS
    return Clip("walk", times, {"hips": floats(BONES["hips"].position) + sway}, angles)
