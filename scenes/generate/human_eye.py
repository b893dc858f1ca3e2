"""An eyeball with a cornea, its iris, and the veins of its sclera."""

import numpy as np

from .maths import Array, bump, cos, ease, mix, sin, steps, vectors
from .mesh import Mesh
from .paint import gradient, inside, noise, over, stroke, texels
from .shapes import ball

EYE_RADIUS = 0.0145
# Of the eye's diameter, and of the iris's radius.
IRIS, PUPIL = 0.21, 0.3


def eyeball() -> Mesh:
    mesh = ball(EYE_RADIUS, 56).turned(x=90)
    x, y, z = mesh.positions.T / (2 * EYE_RADIUS)
    cornea = np.maximum(1 - (x * x + y * y) / (1.15 * IRIS) ** 2, 0) ** 1.5 * (z > 0)
    return mesh.displaced(vectors(0, 0, 0.001 * cornea)).mapped(vectors(0.5 + x, 0.5 - y))


def iris() -> Array:
    u, v = texels(192, 192)
    reach = 2 * np.hypot(u - 0.5, v - 0.5)
    around = ((np.arctan2(v - 0.5, u - 0.5) / (2 * np.pi) + 0.5) * 255).astype(int)
    fibres = noise(256, 0.8, 7)[around, (reach * 5).astype(int)]
    stops = ((PUPIL, "7a4a1c"), (0.48, "a8873c"), (0.6, "5f8f7c"), (0.85, "4a7f8c"), (1, "16242c"))
    color = gradient(stops, reach + 0.02 * fibres) * (1 + 0.13 * fibres)[..., None]
    return over(color, "060506", inside(reach - PUPIL, 0.015))


def veins() -> Array:
    """They wander inwards from the rim, and fade before the iris."""
    random = np.random.RandomState(8)
    u, v = texels(256, 256)
    cover = np.zeros_like(u)
    for start in steps(40, 0, 351):
        angle = start + np.cumsum(random.normal(0, 2.6, 12))
        reach = steps(12, 0.5, random.uniform(0.24, 0.36))
        path = vectors(0.5 + reach * cos(angle), 0.5 + reach * sin(angle))
        cover = np.maximum(cover, inside(stroke(u, v, path, steps(12, 0.003, 0.0003)), 0.003))
    from_axis = np.hypot(u - 0.5, v - 0.5)
    cover = mix(cover * ease(IRIS, 0.36, from_axis), 1, 0.3 * bump(from_axis - 0.5, 0.1))
    return vectors(cover, cover, cover)


def human_eye_maps() -> dict[str, Array]:
    return {"iris": iris(), "veins": veins()}
