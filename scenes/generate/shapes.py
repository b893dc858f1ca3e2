"""Lathes, sweeps and boxes."""

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, Z, cos, floats, sin, steps, unit, vectors
from .mesh import Mesh, grid, join


def around(angle: ArrayLike, y: ArrayLike, radius_x: ArrayLike, radius_z: ArrayLike) -> Array:
    """Points round the Y axis. Angle 0 is in front, and 90 is at +X."""
    return vectors(sin(angle) * floats(radius_x), y, cos(angle) * floats(radius_z))


def lathe(outline: ArrayLike, sides: int) -> Mesh:
    """From rows of (y, radius), top first."""
    y, radius = floats(outline).T[..., None]
    return grid(around(steps(sides + 1, -180, 180), y, radius, radius))


def ball(radii: ArrayLike, sides: int = 16) -> Mesh:
    polar = steps(sides // 2 + 2, 0, 180)
    return lathe(vectors(cos(polar), sin(polar)), sides).scaled(radii)


def sweep_points(path: Array, across: ArrayLike, out: ArrayLike, front: ArrayLike) -> Array:
    """A cross-section at each point of the path, with its `out` axis as near `front` as can be."""
    tangent = unit(np.gradient(path, axis=0))
    right = unit(np.cross(floats(front), tangent))
    forward = np.cross(tangent, right)
    offset = right[:, None] * floats(across)[..., None] + forward[:, None] * floats(out)[..., None]
    return floats(path[:, None] + offset)


def tube(
    path: Array, radius: ArrayLike, sides: int = 8, front: ArrayLike = Z, depth: ArrayLike = 1
) -> Mesh:
    """`radius` is one number, one a row, or one a vertex. `depth` scales it along `front`."""
    angle = steps(sides + 1, -180, 180)
    radii = floats(radius) if np.ndim(radius) == 2 else floats(radius).reshape(-1, 1)
    out = radii * floats(depth).reshape(-1, 1) * cos(angle)
    return grid(sweep_points(path, radii * sin(angle), out, front))


def card(width: float, height: float) -> Mesh:
    """A rectangle about the origin that faces +Z."""
    return grid(vectors(steps(2, -width, width) / 2, steps(2, height, -height)[:, None] / 2, 0))


def box(size: ArrayLike, centre: ArrayLike = (0, 0, 0)) -> Mesh:
    face = card(1, 1).moved((0, 0, 0.5))
    faces = [face.turned(y=angle) for angle in (0, 90, 180, 270)]
    return join([*faces, face.turned(x=90), face.turned(x=-90)]).scaled(size).moved(centre)
