"""Fur, piping, bows and jewels. They face +Z."""

import numpy as np
from numpy.typing import ArrayLike

from . import cloth_atlas as atlas
from .maths import (
    Array,
    Y,
    cos,
    distances,
    ease,
    floats,
    length,
    mix,
    resample,
    sin,
    spline,
    steps,
    vectors,
)
from .mesh import Mesh, both_sides, grid, join
from .shapes import ball, sweep_points, tube


def piping(path: Array, front: ArrayLike = Y, radius: float = 0.0032) -> Mesh:
    return atlas.GOLD.wrap(tube(path, radius, 5, front)).controlled(outline=0.6)


def fur(path: Array, radius: float, front: ArrayLike = Y) -> Mesh:
    """A roll of soft tufts, each a dome about a point scattered on the roll."""
    rows = int(distances(path)[-1] / radius * 4.5)
    path = resample(path, rows)
    is_ring = length(path[0] - path[-1]) < radius
    girth = (
        np.full(rows, radius)
        if is_ring
        else radius * np.minimum(sin(steps(rows, 0, 180)) * 14, 1) ** 0.5
    )
    roll = tube(path, np.nan_to_num(girth), 14, front)
    tufts = roll.positions[np.random.RandomState(rows).permutation(len(roll.positions))[:rows]]
    gap = length(roll.positions[:, None] - tufts).min(axis=1) / radius
    height = radius * (0.16 - 0.42 * np.minimum(gap, 0.95) ** 2)
    mesh = grid((roll.positions + roll.normals * height[:, None]).reshape(rows, -1, 3))
    mesh = mesh.facing(mix(mesh.normals, roll.normals, 0.45))
    return atlas.FUR.wrap(mesh).controlled(outline=0.75)


def ribbon(path: Array, half_width: Array, front: ArrayLike, crease: ArrayLike = 0) -> Mesh:
    """A flat strip with two faces, dented along its middle by `crease`."""
    angle = steps(13, -180, 180)
    across = half_width[:, None] * sin(angle)
    out = 0.0016 * cos(angle) - floats(crease).reshape(-1, 1) * cos(angle) ** 4
    mesh = grid(sweep_points(path, across, out, front))
    return atlas.RIBBON.wrap(
        mesh.mapped(vectors(steps(len(path))[:, None], 0.5 + 0.5 * sin(angle)))
    )


def bow_loop(size: float) -> Mesh:
    """A pillow that is pinched at the knot and creased outwards from it."""
    t = steps(14)[:, None]
    angle = steps(21, -180, 180)
    closing = np.sqrt(1 - t**10)
    height = size * mix(0.1, 0.44, ease(0, 0.9, t)) * closing**0.4
    dent = 1 - 0.8 * np.exp(-((sin(angle) / 0.35) ** 2)) * ease(0.85, 0.3, t)
    depth = size * mix(0.07, 0.2, ease(0, 0.6, t)) * closing * dent
    y = height * sin(angle)
    mesh = grid(vectors(size * t + 0.1 * y, y + 0.16 * size * t, depth * cos(angle)))
    return atlas.RIBBON.wrap(mesh.mapped(vectors(t, 0.5 + 0.5 * sin(angle))))


def bow(size: float, tail_length: float) -> Mesh:
    """`size` is the length of one loop."""
    t = steps(14)
    course = floats(((0, 0, 0), (0.28, -0.35, 0.1), (0.42, -0.7, 0.16), (0.68, -1, 0.14)))
    path = spline(course * (size, tail_length, size), t)
    half_width = size * mix(0.08, 0.24, t) * np.minimum((1 - t) * 7, 1)
    tail = ribbon(path, half_width, (0.2, 0, 1), 0.05 * size * sin(180 * t))
    knot = atlas.RIBBON.wrap(ball(floats((0.17, 0.2, 0.17)) * size, 12).mapped((0, 0.5)))
    return join([both_sides(join([bow_loop(size), tail])), knot])


def brooch(radius: float) -> Mesh:
    angle = steps(21, 0, 360)
    setting = piping(vectors(sin(angle), 1.2 * cos(angle), 0) * radius, (0, 0, 1), radius * 0.27)
    return join([setting, atlas.GEM.wrap(ball(floats((1, 1.2, 0.7)) * radius))])


def star(radius: float) -> Mesh:
    """Six gold points round a gem."""
    t = steps(3)
    point = tube(vectors(0, radius * t, 0), floats((0, 0.2, 0)) * radius, 4, depth=0.5)
    points = [atlas.GOLD.wrap(point).turned(z=angle) for angle in range(0, 360, 60)]
    return join([*points, atlas.GEM.wrap(ball(radius * 0.24, 10))]).controlled(outline=0.6)


def pompom(radius: float) -> Mesh:
    sphere = ball(radius, 18)
    x, y, z = (sphere.normals * 330).T
    lumps = 0.07 * radius * (sin(x + y) + sin(y - z) + sin(z + x))
    mesh = grid((sphere.positions + sphere.normals * lumps[:, None]).reshape(-1, 19, 3))
    return atlas.FUR.wrap(mesh).controlled(outline=0.75)
