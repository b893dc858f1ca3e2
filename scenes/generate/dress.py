"""The dress: a bodice, a cape, and an open overskirt on a pleated underskirt and a frill."""

import numpy as np
from numpy.typing import ArrayLike

from . import cloth_atlas as atlas
from .maths import Array, Y, Z, cos, ease, floats, mix, profile, sin, steps
from .mesh import Mesh, grid, join
from .shapes import around, tube
from .skeleton import chain
from .trimmings import bow, brooch, fur, piping, pompom

# From the top (0) to the hem (1): y, and the radii in x and z.
BODICE = (
    (0.0, 1.085, 0.030, 0.030),
    (0.14, 1.055, 0.088, 0.052),
    (0.42, 0.985, 0.088, 0.074),
    (0.65, 0.930, 0.076, 0.063),
    (0.86, 0.880, 0.066, 0.055),
    (1.0, 0.845, 0.072, 0.060),
)
CAPE = (
    (0.0, 1.098, 0.036, 0.036),
    (0.25, 1.080, 0.085, 0.058),
    (0.5, 1.058, 0.128, 0.078),
    (0.75, 1.018, 0.160, 0.095),
    (1.0, 0.975, 0.186, 0.106),
)
SKIRT = (
    (0.0, 0.868, 0.066, 0.056),
    (0.2, 0.826, 0.128, 0.108),
    (0.45, 0.752, 0.196, 0.166),
    (0.75, 0.652, 0.256, 0.216),
    (1.0, 0.565, 0.296, 0.250),
    (1.2, 0.500, 0.326, 0.274),
)
OVERSKIRT_PANELS = 7
PLEATS = 22
FRILL_WAVES = 44


def surface(shape: tuple[tuple[float, ...], ...], angle: Array, t: Array, lift: ArrayLike) -> Array:
    y, radius_x, radius_z = np.moveaxis(profile(shape, t), -1, 0)
    return around(angle, y, radius_x + floats(lift), radius_z + floats(lift))


def on_torso(mesh: Mesh) -> Mesh:
    return mesh.bound(chain(mesh.positions[:, 1], "hips", [("chest", 0.86, 0.95)]))


def on_skirt(mesh: Mesh) -> Mesh:
    x, y, z = mesh.positions.T
    free = ease(0.86, 0.62, y)
    weights = {"hips": 1 - free}
    for name, towards in (("left", x), ("right", -x), ("front", z), ("back", -z)):
        weights[f"{name}_skirt"] = free * np.maximum(towards, 0) ** 2 / (x * x + z * z)
    return mesh.bound(weights)


def hemmed(points: Array) -> Array:
    """Turns the last row under, which gives the hem an outline."""
    hem = points[-1]
    return np.concatenate(
        [points, [hem * (0.995, 1, 0.995) - (0, 0.002, 0)], [hem * (0.97, 1, 0.97)]]
    )


def bodice() -> Mesh:
    body = grid(surface(BODICE, steps(49, -180, 180), steps(22)[:, None], 0))
    belt = surface(BODICE, steps(49, -180, 180), floats(0.93), 0.004)
    sash = atlas.RIBBON.wrap(tube(belt, 0.005, 8, Y, depth=2.4).mapped((0, 0.5)))
    buckle = brooch(0.010).moved((0, 0.864, 0.068))
    back_bow = bow(0.11, 0.16).turned(x=-35).turned(y=180).moved((0, 0.875, -0.09))
    return on_torso(join([atlas.BODICE.wrap(body), sash, buckle, back_bow]))


def cape() -> Mesh:
    t, across = steps(18)[:, None], steps(73)
    opening = mix(8, 30, t**1.3)
    angle = mix(opening, 360 - opening, across)
    points = surface(CAPE, angle, t, 0.006 * t**2 * cos(10 * angle))
    edges = [piping(points[:, column], Z) for column in (0, -1)]
    collar = around(steps(40, 12, 348), 1.092, 0.053, 0.050)
    collar[:, 1] -= 0.22 * collar[:, 2]
    parts = [atlas.CAPE.wrap(grid(points), 6), *edges, fur(points[-1], 0.0165), fur(collar, 0.0185)]
    parts += [bow(0.052, 0.075).turned(x=-14).moved((0, 1.048, 0.082))]
    parts += [brooch(0.0095).turned(x=-14).moved((0, 1.050, 0.092))]
    return join(parts).bound("chest")


def overskirt() -> Mesh:
    t, across = steps(28)[:, None], steps(20 * OVERSKIRT_PANELS + 1)
    opening = mix(10, 36, t**0.8)
    angle = mix(opening, 360 - opening, across)
    panel = 360 * OVERSKIRT_PANELS * across
    reach = t * (0.87 + 0.07 * np.abs(sin(panel / 2)))
    folds = 0.015 * t**0.8 * (np.abs(sin(panel / 2)) - 0.45 * cos(2 * panel + 180) * t)
    points = surface(SKIRT, angle, reach, 0.005 + 0.012 * t + folds)
    edges = [piping(points[:, column], Z, 0.0045) for column in (0, -1)] + [piping(points[-1])]
    drops = [pompom(0.015).moved(points[-1, column] - (0, 0.012, 0)) for column in (0, -1)]
    return on_skirt(join([atlas.OVERSKIRT.wrap(grid(points), OVERSKIRT_PANELS), *edges, *drops]))


def underskirt() -> Mesh:
    t, angle = steps(18)[:, None], steps(8 * PLEATS + 1, -180, 180)
    pleats = 0.011 * t**0.7 * (np.abs(cos(PLEATS * angle / 2)) - 0.6)
    mesh = grid(hemmed(surface(SKIRT, angle, t, pleats)))
    mesh = mesh.mapped(np.minimum(mesh.uvs * (1, 19 / 17), 1))
    return on_skirt(atlas.UNDERSKIRT.wrap(mesh, PLEATS / 2))


def frill() -> Mesh:
    t, angle = steps(6)[:, None], steps(8 * FRILL_WAVES + 1, -180, 180)
    wave = sin(FRILL_WAVES * angle + 50 * sin(9 * angle))
    points = surface(
        SKIRT, angle, mix(0.95, 1.13 - 0.012 * wave, t), 0.010 * t * (wave + 0.6) - 0.011
    )
    return on_skirt(atlas.FRILL.wrap(grid(hemmed(points)), 8).controlled(outline=0.7))


def dress() -> Mesh:
    return join([bodice(), cape(), overskirt(), underskirt(), frill()])
