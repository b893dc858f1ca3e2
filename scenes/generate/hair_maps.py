"""The hair's textures. u crosses a lock, and v is the height."""

import numpy as np

from .hair import MAP_BOTTOM, MAP_LOCKS, MAP_TOP
from .maths import Array, bump, cos, ease, mix, sin, vectors
from .paint import gradient, inside, over, texels

WIDTH, HEIGHT = 256, 512
COLORS = (
    (-0.60, "e8789a"),
    (-0.42, "f59aa4"),
    (-0.20, "fcc0ae"),
    (0.00, "ffd3b6"),
    (0.07, "ffdcbc"),
    (0.14, "f8c6a8"),
)
STRAND = "dc8c84"


def hair_maps() -> dict[str, Array]:
    u, v = texels(WIDTH, HEIGHT)
    look, across = np.floor(u * MAP_LOCKS), 2 * (u * MAP_LOCKS % 1) - 1
    y = mix(MAP_TOP, MAP_BOTTOM, v)

    # Drawn lines that swell and die away along the lock.
    lines = np.zeros_like(u)
    for place, phase in ((-0.42, 0), (0.3, 140)):
        swell = ease(-0.2, 1, sin(1300 * y + 95 * look + phase))
        gap = np.abs(across - place - 0.14 * sin(130 * look + phase))
        lines = np.maximum(lines, inside(gap - 0.035 * swell, 0.03) * swell)
    color = over(gradient(COLORS, y), STRAND, 0.5 * lines + 0.3 * ease(0.55, 1, np.abs(across)))

    # The band is as tall as blue says, which gives it a saw-toothed edge.
    teeth = np.abs(cos(200 * across + 70 * look)) ** 2
    size = mix(0.35, 1, teeth) * bump(across, 0.9)
    shine = ease(0.0, 0.02, y) * ease(0.92, 0.8, np.abs(across))
    return {"hair_color": color, "hair_control": vectors(shine, 1 - 0.16 * lines, size, 0)}
