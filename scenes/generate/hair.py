"""Hair in pointed locks: a fringe, long hair behind, and two tails. About the head's centre."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .maths import (
    Array,
    cos,
    curve,
    distances,
    ease,
    floats,
    mix,
    ramp,
    resample,
    sin,
    spline,
    steps,
    unit,
    vectors,
)
from .mesh import Mesh, grid, join
from .shapes import around, sweep_points
from .skeleton import SIDES, chain

SCALP_RADII = (0.110, 0.116, 0.111)
SCALP_CENTRE = (0, 0.014, -0.004)
# The heights at v = 0 and v = 1 in the hair's textures, which hold this many locks side by side.
MAP_TOP, MAP_BOTTOM = 0.16, -0.62
MAP_LOCKS = 4

# A lock's section, from the middle of its underside: across, and outwards.
SECTION_ACROSS = floats((0, -0.8, -1, -0.86, -0.45, 0, 0.45, 0.86, 1, 0.8, 0))
SECTION_OUT = floats((-0.6, -0.35, 0, 0.42, 0.85, 1, 0.85, 0.42, 0, -0.35, -0.6))

TAIL_ROOT = (0.092, 0.088, -0.030)
TAIL_SPINE = (
    TAIL_ROOT,
    (0.150, 0.112, -0.045),
    (0.205, 0.045, -0.065),
    (0.228, -0.080, -0.085),
    (0.238, -0.210, -0.105),
    (0.285, -0.340, -0.120),
    (0.335, -0.460, -0.125),
    (0.315, -0.590, -0.115),
)
TAIL_RADIUS = ((0, 0.012), (0.12, 0.026), (0.35, 0.047), (0.6, 0.060), (0.82, 0.052), (1, 0.02))


@dataclass(frozen=True)
class Lock:
    """It falls from the crown. Angles are round the head, from the front."""

    angle: float
    # How far the angle changes towards the tip.
    curl: float
    tip: float
    half_width: float
    # Above the scalp, which layers the locks.
    lift: float = 0


FRINGE = (
    Lock(4, -9, -0.030, 0.0185, 0.005),
    Lock(-17, -3, -0.004, 0.0180, 0.002),
    Lock(22, -3, -0.006, 0.0170, 0.003),
    Lock(-35, -5, -0.010, 0.0175, 0.004),
    Lock(39, 3, -0.008, 0.0170, 0.001),
    Lock(-53, -1, -0.042, 0.0165, 0.002),
    Lock(55, 0, -0.044, 0.0165, 0.004),
    Lock(-7, -7, -0.016, 0.0050, 0.000),
    Lock(14, -6, -0.019, 0.0048, 0.000),
    Lock(-28, -4, -0.013, 0.0040, 0.007),
    Lock(31, 3, -0.014, 0.0040, 0.007),
    Lock(-69, 17, -0.128, 0.0170, 0.006),
    Lock(70, -18, -0.128, 0.0170, 0.006),
)
TEMPLES = (Lock(84, -12, -0.165, 0.019, 0.004), Lock(99, -6, -0.14, 0.02, 0.002))


def scalp(angle: ArrayLike, y: ArrayLike, lift: ArrayLike) -> Array:
    """An ellipsoid above its equator. Below, hair hangs and tucks in towards the jaw."""
    radius_x, radius_y, radius_z = SCALP_RADII
    height = (floats(y) - SCALP_CENTRE[1]) / radius_y
    girth = np.sqrt(1 - np.clip(height, 0, 1) ** 2) - 0.11 * ease(0, -1.1, height)
    point = around(angle, height * radius_y, radius_x * girth, radius_z * girth)
    return floats(point + unit(point) * floats(lift)[..., None] + SCALP_CENTRE)


def heights(tip: float, rows: int) -> Array:
    """From near the crown to `tip`, in even steps along the scalp."""
    y = mix(SCALP_CENTRE[1] + SCALP_RADII[1] * 0.998, tip, steps(200) ** 2)
    return resample(scalp(0, y, 0), rows)[:, 1]


def taper(path: Array, length: float) -> Array:
    """1 along the path, closing to a point over its last `length`."""
    along = distances(path)
    return floats(1 - ramp(along[-1] - length, along[-1], along) ** 2)


def lock_spine(lock: Lock, rows: int) -> tuple[Array, Array]:
    """Its path, and half its width along it."""
    t = steps(rows)
    y = heights(lock.tip, rows)
    lift = lock.lift * ease(0, 0.35, t) - 0.004 * ease(0.7, 1, t)
    path = scalp(lock.angle + lock.curl * ramp(0.45, 1, t) ** 2, y, lift)
    spread = np.minimum(distances(path) / 0.085 + 0.12, 1)
    return path, 1.12 * lock.half_width * spread * taper(path, 0.07)


def lock_outline(lock: Lock) -> tuple[Array, Array]:
    """Its path and radius as seen from the front."""
    path, half_width = lock_spine(lock, 20)
    return path[:, :2], half_width * cos(lock.angle)


def strand(path: Array, half_width: Array, outwards: Array, look: int, light: float = 1) -> Mesh:
    """`look` picks a column of the textures, and a low `light` keeps the lock in shade."""
    width = half_width[:, None]
    arch = 0.16 * SECTION_ACROSS**2 * np.minimum(width / 0.025, 1)
    mesh = grid(
        sweep_points(path, width * SECTION_ACROSS, width * (0.26 * SECTION_OUT - arch), outwards)
    )
    u = (look % MAP_LOCKS + 0.5 + 0.48 * SECTION_ACROSS) / MAP_LOCKS
    v = ramp(MAP_TOP, MAP_BOTTOM, path[:, 1:2])
    along = distances(path)[:, None] + 0 * u
    outline = ease(0.02, 0.11, along) * mix(0.45, 1, ease(0, 0.006, width))
    return mesh.mapped(vectors(u, v)).controlled(light, outline)


def from_head(path: Array) -> Array:
    """Away from the head's centre, and lower down away from the body's axis."""
    offset = path - SCALP_CENTRE
    return unit(vectors(offset[:, 0], np.maximum(offset[:, 1], 0), offset[:, 2]))


def short_lock(lock: Lock, look: int) -> Mesh:
    path, half_width = lock_spine(lock, 26)
    return strand(path, half_width, from_head(path), look).bound("head")


def cap() -> Mesh:
    """Fills the gaps between the locks, down to the hairline."""
    angle = steps(41, -180, 180)
    hairline = mix(0.05, -0.10, ease(52, 88, np.abs(angle)))
    y = mix(SCALP_CENTRE[1] + SCALP_RADII[1], hairline, steps(16)[:, None] ** 2)
    mesh = grid(scalp(angle, y, -0.004))
    v = ramp(MAP_TOP, MAP_BOTTOM, mesh.positions[:, 1])
    light = ease(0.07, 0.11, mesh.positions[:, 1])
    return mesh.mapped(vectors(0.004, v)).controlled(light, 0).bound("head")


def long_lock(angle: float, tip: float, lift: float, look: int) -> Mesh:
    """It leaves the scalp at the nape and fans out behind the cape."""
    t = steps(34)
    y = heights(tip, len(t))
    fall = ramp(-0.03, -0.5, y)
    side = float(sin(angle))
    spread = side * (0.10 * ease(0, 0.8, fall) + 0.014 * sin(400 * fall + 40 * look) * fall)
    clear = -(0.05 + 0.07 * abs(side)) * ease(0, 0.45, fall) - 0.07 * fall**2
    path = scalp(angle, y, lift * ease(0, 0.2, t)) + vectors(spread, 0, clear)
    half_width = np.minimum(distances(path) / 0.10 + 0.1, 1) * mix(0.021, 0.040, ease(0, 0.6, fall))
    outwards = unit(from_head(path) - vectors(0, 0, 1.5 * ease(0, 0.4, fall)))
    mesh = strand(path, half_width * taper(path, 0.17), outwards, look)
    links = [("chest", -0.05, -0.2), ("back_hair", -0.14, -0.4)]
    return mesh.bound(chain(mesh.positions[:, 1], "head", links))


def tail_lock(angle: float, reach: float, flare: float, girth: float, look: int) -> Mesh:
    """It winds round the tail's spine for `reach` of its length, and its tip flares away."""
    t = steps(36, 0, reach)
    spine = spline(TAIL_SPINE, t)
    turn = (angle + 75 * t)[:, None]
    outwards = sweep_points(spine, sin(turn), cos(turn), (0, 0, 1))[:, 0] - spine
    radius = curve(TAIL_RADIUS, t)
    offset = 0.72 * radius + flare * ramp(0.55 * reach, reach, t) ** 2
    path = spine + outwards * offset[:, None]
    half_width = girth * np.maximum(radius, 0.045 * ease(0.3, 0.7, t)) * taper(path, 0.2)
    return strand(path, half_width, outwards, look)


def tail(side: str) -> Mesh:
    random = np.random.RandomState(5 + SIDES[side])
    locks = [
        tail_lock(angle, random.uniform(0.8, 1), random.uniform(0, 0.035), 0.56, look)
        for look, angle in enumerate(range(0, 360, 45))
    ]
    strays = [(40, 0.62, 0.06), (-50, 0.72, 0.05), (-110, 0.55, 0.045), (5, 0.84, 0.075)]
    locks += [tail_lock(*stray, 0.24, look) for look, stray in enumerate(strays)]
    mesh = join(locks)
    x, y, _ = mesh.positions.T
    # Past the top of the arch the tail only falls, so x decides only near the root.
    along = np.where(y > 0.03, ramp(0.10, 0.2, x) * 0.07, 0.1 - y)
    links = [
        (f"{side}_tail", 0, 0.07),
        (f"{side}_tail_middle", 0.12, 0.3),
        (f"{side}_tail_end", 0.32, 0.52),
    ]
    return mesh.on_side(SIDES[side]).bound(chain(along, "head", links))


def cowlick() -> Mesh:
    points = ((0, 0.122, 0.02), (0.002, 0.152, 0.03), (-0.02, 0.172, 0.035), (-0.052, 0.160, 0.04))
    path = spline(points, steps(16))
    half_width = curve(((0, 0.002), (0.5, 0.0055), (1, 0)), steps(16))
    mesh = strand(path, half_width, floats((0, 0.2, 1)), 0)
    return mesh.controlled(outline=0.7).bound("head")


def hair() -> Mesh:
    parts = [cap(), cowlick(), *map(tail, SIDES)]
    parts += [short_lock(lock, look) for look, lock in enumerate(FRINGE)]
    for side in SIDES.values():
        parts += [short_lock(lock, look).on_side(side) for look, lock in enumerate(TEMPLES)]
    for look, angle in enumerate(steps(11, 110, 250)):
        tip = -0.50 + 0.07 * abs(float(sin(angle))) + 0.03 * (look % 3 - 1)
        parts.append(long_lock(angle, tip, 0.003 * (look % 2), look))
    return join(parts)
