"""The street, which runs along Z. The doll walks near the origin."""

from dataclasses import replace

import numpy as np

from .glb import Model, Placed
from .house import Style, house, tower
from .maths import Array, Y, cos, ease, floats, mix, sin, steps, vectors
from .mesh import Mesh, grid, join
from .paint import linear
from .shapes import around, ball, box, card, lathe, tube

STYLES = (Style("f7dfc0", "4f8a94", 2), Style("eebcb0", "56689f", 2), Style("c9dbe6", "b5545a", 3))
# Style, x, z and heading. The last house stands behind the camera, and shades the end of her walk.
HOUSES = (
    (0, -5.6, -7.5, 72),
    (1, -5.0, -12.4, 82),
    (2, -4.7, -17.2, 90),
    (0, -4.4, -22.0, 84),
    (1, -3.6, -27.0, 76),
    (0, -1.6, -34.0, 30),
    (1, 6.4, -9.5, -62),
    (0, 6.0, -16.5, -80),
    (2, 5.8, -24.0, -90),
    (1, 5.0, -32.0, -60),
    (2, 6.9, 7.62, -90),
)
LAMPS = ((-2.7, -4.6), (3.3, -7.0), (-3.0, -14.5), (3.6, -19.0))
LAMP_HEIGHT = 2.25
# x, z and scale.
FIRS = ((-4.3, -4.9, 0.62), (4.0, -5.2, 0.8), (5.6, -13.0, 1.2), (4.6, -20.5, 1), (2.6, -36, 1.9))
# The light map covers this square: its middle's x and z, and its side.
LIGHT_MAP_CENTRE, LIGHT_MAP_SIZE = (0, -14), 48
SNOW_TILE = 3.0
IRON = "3c4060"


def snow_height(x: Array, z: Array) -> Array:
    """Level where she walks, and drifted against the houses."""
    lumps = sin(70 * z + 60 * sin(50 * x)) * cos(85 * x + 40 * sin(37 * z))
    return floats(ease(1.2, 3.6, np.abs(x)) * (0.16 + 0.09 * lumps))


def ground() -> Mesh:
    # Dense near the origin, and reaching to the horizon.
    spread = np.sinh(steps(65, -4.6, 4.6)) * 1.9
    x, z = np.meshgrid(spread, spread - 4)
    mesh = grid(vectors(x, snow_height(x, z), z))
    plan = mesh.positions[:, ::2]
    light_uvs = 0.5 + (plan - LIGHT_MAP_CENTRE) / LIGHT_MAP_SIZE
    return replace(mesh, uvs=np.hstack([plan / SNOW_TILE, light_uvs]))


def lamp() -> Model:
    post = ((2.06, 0.1), (2, 0.03), (1.8, 0.05), (1.7, 0.03), (0.8, 0.04), (0.7, 0.08), (0, 0.11))
    hood = ((2.72, 0), (2.6, 0.03), (2.43, 0.23), (2.41, 0.16))
    bars = [
        tube(
            around(angle, floats((2.42, 2.05)), floats((0.17, 0.1)), floats((0.17, 0.1))), 0.012, 4
        )
        for angle in range(30, 390, 60)
    ]
    return {
        "paint": join([lathe(post, 10), lathe(hood, 12), *bars]).tinted(linear(IRON)),
        "snow": lathe(((2.66, 0), (2.62, 0.09), (2.5, 0.21), (2.45, 0.22)), 12),
        "lamp": lathe(((2.42, 0.16), (2.05, 0.09)), 12),
        "glow": card(1.5, 1.5).moved((0, LAMP_HEIGHT, 0.3)),
    }


def fir() -> Model:
    needles: list[Mesh] = []
    snow: list[Mesh] = []
    t, angle = steps(5)[:, None], steps(37, -180, 180)
    for tier in range(5):
        top, radius = 3.6 - 0.56 * tier, 0.42 + 0.22 * tier
        boughs = np.abs(sin(4.5 * angle + 70 * tier))
        for meshes, reach, lift in (
            (needles, 0.9 + 0.1 * boughs, 0),
            (snow, 0.6 + 0.28 * boughs, 0.05),
        ):
            out = radius * (t * reach) ** 1.15 + lift * t
            meshes.append(grid(around(angle, top + lift - 1.05 * t * reach, out, out)))
    trunk = lathe(((0.6, 0.1), (0, 0.13)), 6).tinted(linear("6a4a44"))
    return {"paint": join([join(needles).tinted(linear("3c7874")), trunk]), "snow": join(snow)}


def garland() -> Model:
    """Pennants and bulbs on a wire across the street."""
    t = steps(27, -1, 1)
    wire = vectors(5.4 * t, 0.8 * t * t, 0)
    pennant = grid(vectors(floats(((-0.13, 0.13), (0, 0))), floats([[0.0], [-0.32]]), 0))
    colors = ("d9566a", "f4cf80", "5a86c8")
    flags = [pennant.moved(at).tinted(linear(colors[i % 3])) for i, at in enumerate(wire[1::2])]
    return {
        "paint": join([tube(wire, 0.01, 4).tinted(linear(IRON)), *flags]),
        "lamp": join(ball(0.045, 6).moved(at - (0, 0.05, 0)) for at in wire[::2]),
    }


def mountains() -> Mesh:
    t, angle = steps(7)[:, None], steps(81, 110, 250)
    peaks = 19 - 7 * np.abs(sin(8 * angle)) - 3 * np.abs(sin(23 * angle + 40))
    radius = mix(95, 65, t) + 3 * sin(37 * angle + 300 * t)
    return grid(around(angle, peaks * (1 - t) - 0.5, radius, radius)[:, ::-1])


def snowman() -> Model:
    body = [ball(r, 16).moved((0, y, 0)) for r, y in ((0.3, 0.3), (0.2, 0.72))]
    eyes = [ball(0.02, 6).moved((x, 0.77, 0.18)).tinted(linear(IRON)) for x in (-0.07, 0.07)]
    carrot = lathe(((0.16, 0), (0, 0.028)), 6).turned(x=90).moved((0, 0.71, 0.18))
    scarf = [tube(around(steps(17, -180, 180), 0.57, 0.16, 0.16), 0.045, 6, Y)]
    scarf.append(box((0.09, 0.24, 0.03)).turned(x=-28).moved((0.08, 0.46, 0.25)))
    pail = lathe(((1.04, 0), (1.04, 0.09), (0.87, 0.13)), 10).tinted(linear("56689f"))
    paint = [*eyes, carrot.tinted(linear("f08a40")), join(scarf).tinted(linear("cf4458")), pail]
    return {"snow": join(body), "paint": join(paint)}


def street() -> list[Placed]:
    houses = [house(style) for style in STYLES]
    lamp_model, fir_model, garland_model = lamp(), fir(), garland()
    return [
        Placed({"ground": ground(), "snow": mountains()}),
        Placed(tower(), (-1.5, 0, -52)),
        Placed(snowman(), (2.55, 0.08, -4.2), -25),
        *(Placed(houses[style], (x, 0, z), heading) for style, x, z, heading in HOUSES),
        *(Placed(lamp_model, (x, 0, z)) for x, z in LAMPS),
        *(Placed(fir_model, (x, 0, z), 0, scale) for x, z, scale in FIRS),
        *(Placed(garland_model, (0.5, 3.3, z), heading) for z, heading in ((-10.5, -8), (-19, 6))),
    ]
