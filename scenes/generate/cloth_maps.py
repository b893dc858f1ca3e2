"""The cloth's seven textures. Patterns are drawn in millimetres."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from . import cloth_atlas as atlas
from .maths import Array, bump, cos, ease, mix, repeat, sin, steps, vectors
from .paint import blurred, gradient, inside, normal_map, over, srgb, stroke, texels

BLUE, DEEP_BLUE, IVORY, CRIMSON, GOLD = "3a55a8", "27357a", "fdf6ee", "cf3450", "f7cd72"
# How soft a painted edge is.
BLUR = 0.5


class Group(IntEnum):
    WOOL = 0
    LINEN = 1
    SATIN = 2
    FUR = 3
    METAL = 4


# For each group, the colour of its shade, and of the fringe where that meets the light.
SHADOW_RAMPS = {
    Group.WOOL: ("b4b0dc", "c8b4f0"),
    Group.LINEN: ("cfcbea", "ffd9d2"),
    Group.SATIN: ("c4a4d0", "ffb8b0"),
    Group.FUR: ("d2d4f2", "ffe8e0"),
    Group.METAL: ("d8bcb8", "ffd8a8"),
}
NIGHT = "b8c0e8"


@dataclass
class Fabric:
    color: Array
    group: Array
    # How much of each texel is gold thread.
    gold: Array
    occlusion: Array

    def dye(self, color: str, distance: Array, group: Group | None = None) -> None:
        self.color = over(self.color, color, inside(distance, BLUR))
        if group is not None:
            self.group = np.where(distance < 0, group, self.group)

    def embroider(self, *distances: Array) -> None:
        self.gold = np.maximum(self.gold, inside(np.min(distances, axis=0), BLUR))


def plain(color: str | Array, group: Group, like: Array) -> Fabric:
    ones = np.ones_like(like)
    return Fabric(over(0, color, ones), ones * group, ones * 0, ones)


def stripe(y: Array, at: float | Array, width: float) -> Array:
    return np.asarray(np.abs(y - at) - width / 2)


def diamond(x: Array, y: Array, radius_x: float, radius_y: float) -> Array:
    return np.asarray((np.abs(x) / radius_x + np.abs(y) / radius_y - 1) * min(radius_x, radius_y))


def snowflake(x: Array, y: Array, radius: float) -> Array:
    angle = np.abs(repeat(np.degrees(np.arctan2(x, y)), 60))
    across, along = np.hypot(x, y) * sin(angle) / radius, np.hypot(x, y) * cos(angle) / radius
    parts = [
        stroke(across, along, ((0, 0.2), (0, 0.8)), 0.04),
        stroke(across, along, ((0, 0.42), (0.2, 0.62)), (0.045, 0.025)),
        diamond(across, along - 0.85, 0.09, 0.18),
        stripe(along, 0.2, 0.07),
    ]
    return np.asarray(np.min(parts, axis=0) * radius)


def scroll(x: Array, y: Array, radius: float) -> Array:
    """A tendril that comes from -x and curls up about the origin."""
    t = steps(36)
    spiral = vectors(sin(520 * t), -cos(520 * t)) * (radius * (1 - 0.82 * t))[:, None]
    path = np.vstack([[(-2.6 * radius, -0.2 * radius), (-1.2 * radius, -0.85 * radius)], spiral])
    return stroke(x, y, path, radius * mix(0.07, 0.13, steps(len(path))))


def overskirt(u: Array, v: Array) -> Fabric:
    x, y = (u - 0.5) * 230, (1 - v) * 370
    fabric = plain(gradient(((0, "4a74c8"), (150, BLUE), (370, DEEP_BLUE)), y), Group.WOOL, u)
    fabric.dye(DEEP_BLUE, y - 30)
    fabric.embroider(
        stripe(y, 30, 4),
        stripe(y, 37, 1.6),
        diamond(repeat(x, 23), y - 17, 6, 8),
        snowflake(x, y - 98, 33),
        scroll(np.abs(x) - 48, y - 60, 14),
        scroll(115 - np.abs(x) - 30, y - 55, 9),
        diamond(115 - np.abs(x), y - 82, 6, 17),
        diamond(x, y - 155, 5, 11),
    )
    for place, height in ((60, 135), (85, 185), (30, 205)):
        fabric.dye("9db8f0", diamond(np.abs(x) - place, y - height, 3, 4))
    return fabric


def underskirt(u: Array, v: Array) -> Fabric:
    x, y = (u - 0.5) * 160, (1 - v) * 370
    fabric = plain(gradient(((0, "dfe8fb"), (150, IVORY)), y), Group.LINEN, u)
    fabric.dye(CRIMSON, stripe(y, 26, 13), Group.SATIN)
    fabric.dye("9db4e8", snowflake(repeat(x, 80), y - 72, 17))
    fabric.dye("9db4e8", diamond(repeat(x + 40, 80), y - 58, 4, 8))
    fabric.embroider(stripe(y, 17, 3), stripe(y, 35, 3))
    return fabric


def bodice(u: Array, v: Array) -> Fabric:
    x, y = np.abs(u - 0.5) * 480, (1 - v) * 240
    fabric = plain(BLUE, Group.WOOL, u)
    edge = 19 + 0.17 * y
    fabric.dye(IVORY, x - edge, Group.LINEN)
    fabric.dye("d8d0e0", np.maximum(stripe(repeat(x, 9), 0, 0.8), x - edge))
    corset = 74 + 0.35 * np.minimum(x, 45)
    fabric.dye(DEEP_BLUE, y - corset, Group.WOOL)
    lacing = np.maximum(stripe(np.abs(repeat(y - 6, 20)), 0.55 * x, 2.2), x - 18)
    fabric.embroider(
        stripe(y, corset, 4),
        np.maximum(stripe(x, edge + 2, 3.5), 0 * y),
        np.maximum(lacing, y - corset),
        np.maximum(stripe(x, 58 + 0.1 * y, 1.5), y - corset),
    )
    return fabric


def cape(u: Array, v: Array) -> Fabric:
    x, y = (u - 0.5) * 150, (1 - v) * 190
    fabric = plain(gradient(((0, "4468bc"), (190, DEEP_BLUE)), y), Group.WOOL, u)
    fabric.embroider(
        stripe(y, 25, 3.5),
        stripe(y, 31, 1.4),
        diamond(x, y - 54, 7, 14),
        scroll(np.abs(x) - 33, y - 46, 9),
        diamond(75 - np.abs(x), y - 43, 4, 7),
    )
    return fabric


def sleeve(u: Array, v: Array) -> Fabric:
    x, y = (u - 0.5) * 200, (1 - v) * 350
    fabric = plain(IVORY, Group.LINEN, u)
    fabric.dye(BLUE, y - 52, Group.WOOL)
    fabric.embroider(stripe(y, 50, 5), stripe(y, 18, 3), diamond(repeat(x, 25), y - 34, 6, 9))
    return fabric


def ribbon(u: Array, v: Array) -> Fabric:
    """v crosses the ribbon."""
    fabric = plain(CRIMSON, Group.SATIN, u)
    fabric.embroider(stripe(np.abs(v - 0.5) * 50, 19, 2.6))
    return fabric


def swatch(color: str, group: Group) -> Callable[[Array, Array], Fabric]:
    return lambda u, _: plain(color, group, u)


PAINTERS = {
    atlas.OVERSKIRT: overskirt,
    atlas.UNDERSKIRT: underskirt,
    atlas.BODICE: bodice,
    atlas.CAPE: cape,
    atlas.SLEEVE: sleeve,
    atlas.RIBBON: ribbon,
    atlas.FRILL: swatch("fffdfa", Group.LINEN),
    atlas.FUR: swatch("fffdfb", Group.FUR),
    atlas.GOLD: swatch(GOLD, Group.METAL),
    atlas.GEM: swatch("2fd0c8", Group.METAL),
    atlas.LEATHER: swatch("6b3f3c", Group.SATIN),
}


def painted_atlas() -> Fabric:
    bands = []
    for band, painter in PAINTERS.items():
        u, v = texels(atlas.WIDTH, band.rows)
        bands.append(painter(u, (v * band.rows - atlas.MARGIN) / (band.rows - 2 * atlas.MARGIN)))
    return Fabric(
        np.vstack([band.color for band in bands]),
        np.vstack([band.group for band in bands]),
        np.vstack([band.gold for band in bands]),
        np.vstack([band.occlusion for band in bands]),
    )


def control(fabric: Fabric) -> Array:
    group = np.where(fabric.gold > 0.5, Group.METAL, fabric.group)
    satin = group == Group.SATIN
    specular = np.where(group == Group.METAL, 1, 0.3 * satin)
    return vectors(specular, fabric.occlusion, 0.3 * satin, (group + 0.5) / len(Group))


def twill() -> Array:
    u, v = texels(64, 64)
    return normal_map(0.9 * sin(1440 * (u + v)) + 0.25 * sin(2880 * (u - v)))


def metal() -> Array:
    """Bright sky above, a dark horizon, and light from the snow below."""
    u, v = texels(128, 128)
    stops = ((0.1, "ffffff"), (0.42, "fff4e0"), (0.56, "c09878"), (0.7, "b08c80"), (0.9, "f0e4e8"))
    return over(gradient(stops, v + 0.35 * (0.5 - u)), "ffffff", bump(u - 0.68, 0.07))


def specular_ramp() -> Array:
    lobe, _ = texels(64, 2)
    return gradient(((0.25, "000000"), (0.45, "806030"), (0.7, "907040"), (0.8, "fff0c8")), lobe)


def shadow_ramp() -> Array:
    """Five day rows over five night rows."""
    lit, _ = texels(64, 1)
    rows = [((0.05, shade), (0.5, edge), (0.95, "ffffff")) for shade, edge in SHADOW_RAMPS.values()]
    day = np.vstack([gradient(stops, lit) for stops in rows])
    return np.vstack([day, day * over(srgb(NIGHT), "ffffff", 0.5 * ease(0, 1, lit))])


def cloth_maps() -> dict[str, Array]:
    fabric = painted_atlas()
    return {
        "cloth_color": over(fabric.color, GOLD, fabric.gold),
        "cloth_control": control(fabric),
        "cloth_normal": normal_map(1.6 * blurred(fabric.gold, 1.2)),
        "cloth_detail": twill(),
        "cloth_metal": metal(),
        "cloth_specular": specular_ramp(),
        "cloth_ramp": shadow_ramp(),
    }
