"""Sleeves, hands, the neck, legs, socks and boots."""

import numpy as np

from . import cloth_atlas as atlas
from .maths import (
    Array,
    Y,
    bump,
    cos,
    curve,
    ease,
    floats,
    mix,
    profile,
    ramp,
    resample,
    sin,
    spline,
    steps,
    unit,
    vectors,
)
from .mesh import Mesh, grid, join
from .paint import gradient, inside, over, texels
from .shapes import around, lathe, sweep_points, tube
from .skeleton import BONES, SIDES, chain
from .trimmings import fur, piping, pompom

# From the shoulder (0) to the wrist (1).
SLEEVE_RADIUS = (
    (0, 0.026),
    (0.25, 0.031),
    (0.48, 0.029),
    (0.68, 0.038),
    (0.79, 0.040),
    (0.85, 0.026),
    (0.90, 0.025),
    (1, 0.029),
)
# A hand points along +Y with its palm to +Z and its thumb to +X.
PALM = ((-0.02, 0.014), (0, 0.0145), (0.02, 0.022), (0.042, 0.0245), (0.054, 0.021), (0.06, 0))
# The knuckle's x and y, the finger's length, and its spread from +Y.
FINGERS = (
    (0.0165, 0.047, 0.049, 9),
    (0.0055, 0.050, 0.053, 0),
    (-0.0058, 0.049, 0.049, -9),
    (-0.0165, 0.044, 0.040, -22),
    (0.0120, 0.012, 0.046, 47),
)
FINGER_RADIUS = ((0, 0.0068), (0.4, 0.0060), (0.85, 0.0049), (0.96, 0.0033), (1, 0))
# Where the fingers point and where the palm faces.
HAND_POSES = {
    "left": ((0.9, -0.36, 0.25), (-0.25, -0.8, -0.5)),
    "right": ((-0.2, 1, 0.12), (0.1, 0, 1)),
}

# y, then x and z of the middle, then the radius.
LEG = (
    (0.05, 0.048, -0.008, 0.023),
    (0.11, 0.048, -0.008, 0.0215),
    (0.20, 0.050, -0.010, 0.029),
    (0.31, 0.053, -0.011, 0.0405),
    (0.385, 0.053, -0.001, 0.0355),
    (0.43, 0.053, 0.006, 0.038),
    (0.50, 0.055, 0.004, 0.046),
    (0.62, 0.058, 0.002, 0.054),
    (0.72, 0.060, 0.000, 0.055),
)
SOCK_TOP, BOOT_TOP = 0.62, 0.19


def sleeve(side: str) -> Mesh:
    names = [f"{side}_{part}" for part in ("arm", "forearm", "hand")]
    shoulder, elbow, wrist = (floats(BONES[name].position) for name in names)
    course = [shoulder, mix(shoulder, elbow, 0.75), mix(elbow, wrist, 0.25), wrist]
    t, angle = steps(40)[:, None], steps(37, -180, 180)
    path = resample(spline(floats(course), steps(100)), len(t))
    gathers = 1 + 0.09 * bump(t - 0.78, 0.13) * ease(0.86, 0.82, t) * cos(9 * angle + 200 * t)
    normal = unit(np.cross(elbow - shoulder, wrist - elbow))
    arm = atlas.SLEEVE.wrap(tube(path, curve(SLEEVE_RADIUS, t) * gathers, 36, normal))
    arm = arm.bound(chain(t + 0 * angle, names[0], [(names[1], 0.38, 0.6)]))
    ring = sweep_points(path, 0.022 * sin(angle)[None], 0.022 * cos(angle)[None], normal)[-1]
    return join([arm, fur(ring, 0.0125, path[-1] - path[-2]).bound(names[1])])


def finger(x: float, y: float, reach: float, spread: float) -> Mesh:
    t = 1 - steps(12, 1, 0) ** 1.6
    path = vectors(x + reach * t * sin(spread), y + reach * t * cos(spread), 0.2 * reach * t**2)
    mesh = tube(path, curve(FINGER_RADIUS, t), 8)
    return mesh.controlled(outline=0.8 * ease(0.1, 0.35, np.repeat(t, 9)))


def hand(side: str) -> Mesh:
    y = steps(16, PALM[0][0], PALM[-1][0])
    palm = tube(vectors(0, y, 0), curve(PALM, y), 16, depth=mix(0.8, 0.33, ease(-0.01, 0.04, y)))
    palm = palm.controlled(outline=0.8 * ease(0.054, 0.042, palm.positions[:, 1]))
    mesh = join([palm, *(finger(*row) for row in FINGERS)]).on_side(-SIDES[side])
    fingers, facing = map(unit, HAND_POSES[side])
    across = unit(np.cross(fingers, facing))
    mesh = mesh.transformed(np.column_stack([across, fingers, np.cross(across, fingers)]))
    return mesh.moved(BONES[f"{side}_hand"].position + 0.008 * fingers).bound(f"{side}_hand")


def neck() -> Mesh:
    y = steps(10, 1.17, 1.06)
    mesh = lathe(vectors(y, 0.0225 + 0.012 * ease(1.11, 1.06, y)), 20).moved((0, 0, -0.004))
    y = mesh.positions[:, 1]
    # The chin always shades its top.
    mesh = mesh.controlled(value=ease(1.115, 1.085, y))
    return mesh.bound(chain(y, "chest", [("neck", 1.07, 1.1), ("head", 1.12, 1.16)]))


def leg_points(top: float, bottom: float, rows: int, lift: float) -> Array:
    y = steps(rows, top, bottom)[:, None]
    x, z, radius = np.moveaxis(profile(LEG, y), -1, 0)
    ring = around(steps(29, -180, 180), y, radius + lift, 1.06 * radius + lift)
    return floats(ring + vectors(x, 0, z))


def on_leg(mesh: Mesh, side: str) -> Mesh:
    links = [(f"{side}_shin", 0.465, 0.385), (f"{side}_foot", 0.10, 0.06)]
    return mesh.on_side(SIDES[side]).bound(chain(mesh.positions[:, 1], f"{side}_thigh", links))


def sock(side: str) -> Mesh:
    return on_leg(grid(leg_points(SOCK_TOP, BOOT_TOP - 0.02, 44, 0)), side)


def boot(side: str) -> Mesh:
    shaft = leg_points(BOOT_TOP, 0.05, 10, 0.005)
    t = steps(16)
    z, height = mix(-0.042, 0.105, t), curve(((0, 0.04), (0.3, 0.044), (0.7, 0.026), (1, 0.02)), t)
    girth = np.sqrt(1 - np.abs(2 * t - 1) ** 4)
    foot = tube(vectors(0.048, height, z), 0.031 * girth, 16, Y, depth=height / 0.031)
    parts = [atlas.LEATHER.wrap(grid(shaft)), atlas.LEATHER.wrap(foot), fur(shaft[0], 0.014)]
    parts += [piping(shaft[7]), pompom(0.012).moved((0.088, BOOT_TOP - 0.03, 0.008))]
    return on_leg(join(parts), side)


def sock_color() -> Array:
    """White tights, with a line of gold diamonds down each side of the shin."""
    u, v = texels(256, 512)
    x, y = (u - 0.5) * 240, mix(SOCK_TOP, BOOT_TOP - 0.02, v) * 1000
    color = gradient(((200, "2c2a58"), (560, "3d3568")), y)
    color = over(color, "1f1d44", 0.5 * ramp(0.3, 1, cos(u * 360 * 30)))
    lattice = np.abs(np.abs(x) - 30) / 5 + np.abs(y % 26 - 13) / 10 - 1
    return over(color, "e8bd6c", inside(lattice, 0.12))
