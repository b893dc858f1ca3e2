"""Bones and clips. At rest no bone is turned, and the doll's right hand is raised to wave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from .maths import Array, Point, ease, floats, quaternions

HEAD_CENTRE: Point = (0, 1.235, 0.004)
SIDES = {"left": 1, "right": -1}


@dataclass(frozen=True)
class Bone:
    parent: str | None
    # In the model's space.
    position: Point


# The root comes first.
Bones = Mapping[str, Bone]


def offset_of(bone: Bone, bones: Bones) -> Array:
    """From its parent."""
    origin = bones[bone.parent].position if bone.parent else (0, 0, 0)
    return np.round(floats(bone.position) - origin, 6)


@dataclass(frozen=True)
class Clip:
    name: str
    times: Array
    # For each bone's name and each time: its offset, its turn about x, y and z, and its scale.
    offsets: Mapping[str, Array]
    angles: Mapping[str, Array]
    scales: Mapping[str, Array] = field(default_factory=dict)

    def tracks(self) -> dict[str, Mapping[str, Array]]:
        rotations = {name: quaternions(angles) for name, angles in self.angles.items()}
        return {"translation": self.offsets, "rotation": rotations, "scale": self.scales}


def paired_bones(side: str, x: int) -> dict[str, Bone]:
    return {
        f"{side}_thigh": Bone("hips", (0.060 * x, 0.74, 0)),
        f"{side}_shin": Bone(f"{side}_thigh", (0.053 * x, 0.425, 0.006)),
        f"{side}_foot": Bone(f"{side}_shin", (0.048 * x, 0.07, -0.008)),
        f"{side}_skirt": Bone("hips", (0.05 * x, 0.86, 0)),
        f"{side}_tail": Bone("head", (0.13 * x, 1.33, -0.04)),
        f"{side}_tail_middle": Bone(f"{side}_tail", (0.23 * x, 1.13, -0.09)),
        f"{side}_tail_end": Bone(f"{side}_tail_middle", (0.27 * x, 0.93, -0.12)),
    }


BONES = {
    "hips": Bone(None, (0, 0.78, 0)),
    "chest": Bone("hips", (0, 0.90, 0)),
    "neck": Bone("chest", (0, 1.085, -0.008)),
    "head": Bone("neck", (0, 1.145, -0.008)),
    "back_hair": Bone("chest", (0, 1.10, -0.10)),
    "front_skirt": Bone("hips", (0, 0.86, 0.05)),
    "back_skirt": Bone("hips", (0, 0.86, -0.05)),
    "left_arm": Bone("chest", (0.092, 1.04, -0.004)),
    "left_forearm": Bone("left_arm", (0.195, 0.895, -0.004)),
    "left_hand": Bone("left_forearm", (0.312, 0.782, 0.055)),
    "right_arm": Bone("chest", (-0.092, 1.04, -0.004)),
    "right_forearm": Bone("right_arm", (-0.205, 0.912, 0.045)),
    "right_hand": Bone("right_forearm", (-0.252, 1.062, 0.135)),
    **paired_bones("left", SIDES["left"]),
    **paired_bones("right", SIDES["right"]),
}


def chain(along: Array, first: str, links: Sequence[tuple[str, float, float]]) -> dict[str, Array]:
    """Weights in which each link's bone takes over as `along` goes from its start to its end."""
    weights: dict[str, Array] = {first: np.ones(along.size)}
    for bone, start, end in links:
        share = ease(start, end, along.ravel())
        weights = {name: weight * (1 - share) for name, weight in weights.items()} | {bone: share}
    return weights
