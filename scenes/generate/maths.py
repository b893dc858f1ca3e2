"""Curves, blends and rotations on numpy arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Point = tuple[float, float, float]
Table = Sequence[Sequence[float]]

X: Point = (1, 0, 0)
Y: Point = (0, 1, 0)
Z: Point = (0, 0, 1)


def floats(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)


def steps(count: int, start: float = 0, end: float = 1) -> Array:
    return np.linspace(start, end, count)


def vectors(*components: ArrayLike) -> Array:
    """Broadcasts the components and stacks them along a new last axis."""
    return np.stack(np.broadcast_arrays(*map(floats, components)), axis=-1)


def length(v: ArrayLike) -> Array:
    return floats(np.linalg.norm(floats(v), axis=-1))


def unit(v: ArrayLike) -> Array:
    return floats(floats(v) / np.maximum(length(v), 1e-20)[..., None])


def mix(a: ArrayLike, b: ArrayLike, share: ArrayLike) -> Array:
    return floats(floats(a) + (floats(b) - floats(a)) * floats(share))


def ramp(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    """0 at `start` and 1 at `end`, which may be the smaller of the two."""
    return floats(np.clip((floats(x) - floats(start)) / (floats(end) - floats(start)), 0, 1))


def ease(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    t = ramp(start, end, x)
    return floats(t * t * (3 - 2 * t))


def bump(x: ArrayLike, radius: ArrayLike) -> Array:
    return floats(np.exp(-((floats(x) / floats(radius)) ** 2)))


def sin(degrees: ArrayLike) -> Array:
    return floats(np.sin(np.radians(floats(degrees))))


def cos(degrees: ArrayLike) -> Array:
    return floats(np.cos(np.radians(floats(degrees))))


def repeat(x: ArrayLike, period: float) -> Array:
    """The signed distance to the nearest multiple of `period`."""
    return floats((floats(x) + period / 2) % period - period / 2)


def profile(table: Table | Array, at: ArrayLike) -> Array:
    """A cubic through rows of (key, values...) with rising keys. The values are the last axis."""
    keys, values = floats(table)[:, 0], floats(table)[:, 1:]
    slopes = np.gradient(values, keys, axis=0)
    x = np.clip(floats(at), keys[0], keys[-1])
    i = np.clip(np.searchsorted(keys, x) - 1, 0, len(keys) - 2)
    span = floats(keys[i + 1] - keys[i])[..., None]
    t = floats(x - keys[i])[..., None] / span
    ends = mix(values[i], values[i + 1], t * t * (3 - 2 * t))
    return floats(ends + span * t * (1 - t) * (slopes[i] * (1 - t) - slopes[i + 1] * t))


def curve(table: Table, at: ArrayLike) -> Array:
    """A profile of one value."""
    return profile(table, at)[..., 0]


def spline(points: Table | Array, at: ArrayLike) -> Array:
    """Passes through the points at even steps of `at`, from 0 to 1."""
    return profile(np.column_stack([steps(len(points)), floats(points)]), at)


def distances(path: Array) -> Array:
    """How far along the path each of its points is."""
    return np.concatenate([[0], np.cumsum(length(np.diff(path, axis=0)))])


def resample(path: Array, count: int) -> Array:
    """The same path in steps of equal length."""
    along = distances(path)
    return vectors(*(np.interp(steps(count, 0, along[-1]), along, axis) for axis in path.T))


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Array:
    """The matrix that turns about x, then y, then z, as a scene file's rotation does."""
    about_x = np.array([[1, 0, 0], [0, cos(x), -sin(x)], [0, sin(x), cos(x)]])
    about_y = np.array([[cos(y), 0, sin(y)], [0, 1, 0], [-sin(y), 0, cos(y)]])
    about_z = np.array([[cos(z), -sin(z), 0], [sin(z), cos(z), 0], [0, 0, 1]])
    return floats(about_z @ about_y @ about_x)


def quaternions(angles: Array) -> Array:
    """The same turns as `rotation`, from rows of (x, y, z) to rows of (x, y, z, w)."""
    (sx, sy, sz), (cx, cy, cz) = sin(angles.T / 2), cos(angles.T / 2)
    return vectors(
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )
