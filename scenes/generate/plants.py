"""A tree, and a clump of reeds whose vertex colours say how far they sway."""

import numpy as np

from .glb import Model
from .maths import X, cos, curve, mix, sin, spline, steps, vectors
from .mesh import join
from .paint import linear
from .shapes import ball, tube


def tree() -> Model:
    """It is 3 m tall."""
    random = np.random.RandomState(11)
    t = steps(14)
    wood = [tube(vectors(0.03 * sin(400 * t), 2.7 * t, 0), mix(0.085, 0.012, t**0.7))]
    tips = [vectors(0, 2.7, 0)]
    for index, height in enumerate(steps(8, 1.0, 2.2)):
        out = vectors(cos(137 * index), 0, sin(137 * index)) * (1.05 - 0.28 * height)
        points = vectors(0, [height, height + 0.14, height + 0.45], 0) + np.outer((0, 0.6, 1), out)
        wood.append(tube(spline(points, steps(6)), steps(6, 0.03, 0.008), 5, front=(0, 1, 0)))
        tips.append(points[-1])
    leaves = [
        ball((0.1, 0.012, 0.055), 4)
        .turned(*random.uniform(-70, 70, 3))
        .moved(tip + random.uniform(-1, 1, 3) * (0.27, 0.2, 0.27))
        .tinted(mix(linear("4c9a45"), linear("c3d957"), random.uniform()))
        for tip in tips
        for _ in range(26)
    ]
    return {"bark": join(wood), "leaves": join(leaves)}


def reeds() -> Model:
    """Red bends a stalk more towards its top. Green makes only the plumes flutter."""
    random = np.random.RandomState(12)
    t = steps(8)
    stalks, plumes = [], []
    for _ in range(12):
        lean, height = random.uniform(-0.16, 0.16, 2), random.uniform(0.55, 0.9)
        give = random.uniform(0.6, 1)
        path = vectors(lean[0] * (0.4 + t**2), height * t, lean[1] * (0.4 + t**2))
        stalk = tube(path, steps(8, 0.01, 0.004), 4)
        stalks.append(stalk.tinted(vectors(give * stalk.positions[:, 1] / height, 0, 0)))
        girth = curve(((0, 0.004), (0.35, 0.024), (1, 0)), steps(6))
        plume = tube(path[-1] + vectors(0, steps(6, 0, 0.17), 0), girth, 5, front=X)
        rise = (plume.positions[:, 1] - height) / 0.17
        plumes.append(plume.tinted(vectors(give, np.clip(rise, 0, 1), 0)))
    return {"stalks": join(stalks), "plumes": join(plumes)}
