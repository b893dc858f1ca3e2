"""The shape of the head, about its own centre."""

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, bump, cos, ease, floats, mix, profile, sin, steps, vectors
from .mesh import Mesh, grid

CHIN = -0.116
CROWN = 0.115
NOSE = -0.066
MOUTH = -0.0865
# The side of the square that the face's textures cover, seen from the front.
MAP_SIZE = 0.24

# y, half the width, z in front, z behind.
SECTIONS = (
    (CHIN, 0.000, 0.064, 0.064),
    (-0.1148, 0.009, 0.071, 0.052),
    (-0.109, 0.026, 0.077, 0.030),
    (-0.096, 0.052, 0.082, -0.005),
    (-0.080, 0.073, 0.086, -0.035),
    (-0.060, 0.086, 0.088, -0.062),
    (-0.030, 0.093, 0.088, -0.086),
    (0.020, 0.097, 0.091, -0.100),
    (0.060, 0.088, 0.082, -0.091),
    (0.090, 0.064, 0.058, -0.066),
    (0.108, 0.034, 0.029, -0.037),
    (CROWN, 0.000, -0.004, -0.004),
)


def half_width(y: ArrayLike) -> Array:
    return floats(np.maximum(profile(SECTIONS, y)[..., 0], 1e-9))


def flatness(y: ArrayLike) -> Array:
    """The exponent of the face's superellipse: flat across the eyes, and pointed at the chin."""
    return mix(1.9, 2.6, ease(CHIN, -0.05, y))


def nose(x: Array, y: Array) -> Array:
    """How far it stands out."""
    along = np.where(y > NOSE, bump(y - NOSE, 0.015), bump(y - NOSE, 0.007))
    return floats(0.0085 * along * bump(x, 0.0075))


def face_depth(x: Array, y: Array) -> Array:
    _, front, back = np.moveaxis(profile(SECTIONS, y), -1, 0)
    power = flatness(y)
    fullness = (1 - np.minimum(np.abs(x) / half_width(y), 1) ** power) ** (1 / power)
    return floats(mix((front + back) / 2, front, fullness) + nose(x, y))


def on_face(points: Array, lift: float) -> Array:
    """Lays points of (x, y) on the face from the front."""
    x, y = points[..., 0], points[..., 1]
    return vectors(x, y, face_depth(x, y) + lift * (1 + (x / 0.07) ** 2))


def with_face_uvs(mesh: Mesh, positions: Array) -> Mesh:
    return mesh.mapped(0.5 + positions[:, :2] * (1, -1) / MAP_SIZE)


def skull() -> Mesh:
    y = mix(CHIN, CROWN, 0.5 + 0.5 * cos(steps(64, 0, 180)))[:, None]
    # Columns crowd together in front, where the nose needs them.
    turn = steps(65, -1, 1)
    angle = 180 * turn * (0.3 + 0.7 * turn**2)
    x = half_width(y) * sin(angle)
    _, front, back = np.moveaxis(profile(SECTIONS, y), -1, 0)
    behind = mix((front + back) / 2, back, -cos(angle))
    z = np.where(np.abs(angle) < 90, face_depth(x, y + 0 * x), behind)
    mesh = grid(vectors(x, y, z))
    x, y, z = mesh.positions.T
    # Only the jaw and cheeks are drawn round. A hull would show through beside the nose.
    outline = 1 - ease(0.05, 0.03, np.abs(x)) * ease(-0.104, -0.094, y) * (z > 0)
    return with_face_uvs(mesh, mesh.positions).controlled(outline=outline)
