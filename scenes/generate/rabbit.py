"""A rabbit in Unity's style. It waves its right paw and folds its left ear."""

from pathlib import Path

import numpy as np

from .maths import bump, curve, ease, length, mix, sin, steps, unit, vectors
from .mesh import Mesh, both_sides, join
from .paint import linear
from .shapes import around, ball, tube
from .skeleton import Bone, Clip, chain
from .unity import clip_entry, write_unity

FUR, PINK, DARK, SCARF = map(linear, ("fbf6ee", "f7a1ae", "33262e", "d8433f"))
HEAD = (0, 0.52, 0)
SIDES = {"L": 1, "R": -1}
BONES = {
    "Rabbit": Bone(None, (0, 0, 0)),
    "Body": Bone("Rabbit", (0, 0.02, 0)),
    "Face": Bone("Rabbit", (0, 0.38, 0)),
    **{f"Arm_{side}": Bone("Body", (0.12 * x, 0.3, 0.02)) for side, x in SIDES.items()},
    **{f"Ear_{side}": Bone("Face", (0.075 * x, 0.64, 0)) for side, x in SIDES.items()},
    **{f"Tip_{side}": Bone(f"Ear_{side}", (0.105 * x, 0.82, 0)) for side, x in SIDES.items()},
}


def face() -> Mesh:
    head = ball((0.2, 0.165, 0.17), 32)
    cheek = length(np.abs(head.positions * (1, 0, 1)) - (0.125, 0, 0.12))
    swell = (bump(cheek, 0.07) * bump(head.positions[:, 1] + 0.05, 0.055))[:, None]
    head = head.tinted(mix(FUR, PINK, swell**3)).morphed(puff=0.05 * swell * head.normals)
    eye = ball((0.019, 0.027, 0.01), 10).tinted(DARK)
    eye = eye.morphed(blink=eye.positions * (0.25, -0.85, 0)).turned(y=22)
    nose = ball((0.017, 0.012, 0.012), 8).tinted(PINK).moved((0, -0.022, 0.168))
    return join([head, both_sides(eye.moved((0.07, 0.014, 0.157))), nose]).moved(HEAD)


def ear(side: str) -> Mesh:
    t = steps(16)
    radius = curve(((0, 0.026), (0.55, 0.05), (0.9, 0.032), (0.97, 0.019), (1, 0)), t)
    mesh = tube(vectors(0.07 + 0.07 * t, 0.63 + 0.38 * t, 0), radius, 12, depth=0.5)
    y = mesh.positions[:, 1]
    lining = ease(0.85, 0.97, mesh.normals[:, 2]) * ease(0.66, 0.74, y) * ease(1, 0.94, y)
    weights = chain(y, f"Ear_{side}", [(f"Tip_{side}", 0.76, 0.88)])
    return mesh.tinted(mix(FUR, PINK, lining[:, None])).on_side(SIDES[side]).bound(weights)


def body() -> Mesh:
    trunk = ball((0.16, 0.2, 0.145), 20).moved((0, 0.2, 0))
    feet = both_sides(ball((0.055, 0.035, 0.085), 10).moved((0.085, 0.03, 0.08)))
    scarf = tube(around(steps(19, 180, 540), 0.365, 0.115, 0.11), 0.034, 8, front=(0, 1, 0))
    loose = ball((0.034, 0.085, 0.018), 10).turned(x=-22, z=14).moved((0.075, 0.28, 0.135))
    parts = [join([trunk, feet]).tinted(FUR), join([scarf, loose]).tinted(SCARF)]
    parts = [part.bound("Body") for part in parts]
    arm = ball((0.038, 0.09, 0.038), 10).turned(z=38).moved((0.165, 0.245, 0.03)).tinted(FUR)
    parts += [arm.on_side(x).bound(f"Arm_{side}") for side, x in SIDES.items()]
    return join([*parts, *map(ear, SIDES)])


def write_rabbit(path: Path) -> None:
    t = steps(13)
    rise, swing = ease(0, 0.6, t), sin(540 * t)
    angles = {
        "Face": vectors(0, 0, 9 * rise),
        "Arm_R": vectors(0, 0, -85 * rise + 12 * swing),
        "Ear_R": vectors(0, 0, 8 * swing),
        "Ear_L": vectors(0, 0, -10 * rise),
        "Tip_L": unit((1, 0, -1.4)) * 75 * ease(0.2, 0.9, t)[:, None],
    }
    clip = Clip("wave", t, {}, angles, {"Body": vectors(1, 1 + 0.03 * swing, 1)})
    shapes = {("Face", "puff"): ease(0.3, 1, t), ("Face", "blink"): bump(t - 0.5, 0.1)}
    meshes = {"Face": face().shaded_morphs(), "Body": body()}
    write_unity(path, meshes, BONES, clip_entry(clip, shapes, BONES))
