"""A half-timbered house with its gable to the street. Its front is at z = 0 and faces +Z."""

from dataclasses import dataclass

import numpy as np

from .glb import Model
from .maths import cos, floats, mix, sin, steps, vectors
from .mesh import Mesh, both_sides, grid, join
from .paint import linear
from .shapes import ball, box, card, lathe, tube

WIDTH, DEPTH = 4.2, 5.0
STOREY = 2.15
GABLE = 2.5
OVERHANG = 0.35
TIMBER, STONE = "7a5650", "c9c0c4"
# Metres that one tile of the masonry covers.
MASONRY_TILE = 1.6


@dataclass(frozen=True)
class Style:
    plaster: str
    shutters: str
    storeys: int


@dataclass
class Parts:
    """Meshes by material."""

    stone: list[Mesh]
    paint: list[Mesh]
    snow: list[Mesh]
    window: list[Mesh]

    def add(self, other: "Parts", x: float, y: float, z: float, heading: float = 0) -> None:
        for name, meshes in vars(other).items():
            vars(self)[name] += [mesh.turned(y=heading).moved((x, y, z)) for mesh in meshes]

    def model(self) -> Model:
        return {name: join(meshes) for name, meshes in vars(self).items() if meshes}


def beam(width: float, height: float, x: float, y: float, depth: float = 0.1) -> Mesh:
    return box((width, height, depth), (x, y, 0)).tinted(linear(TIMBER))


def masonry(size: tuple[float, float, float], centre: tuple[float, float, float]) -> Mesh:
    mesh = box(size, centre)
    x, y, z = mesh.positions.T
    return mesh.mapped(vectors(x + z, -y) / MASONRY_TILE).tinted(linear(STONE))


def snow_ledge(width: float, y: float) -> Mesh:
    return ball((width / 2, 0.07, 0.14), 8).moved((0, y, 0.07))


def window(style: Style, width: float = 0.7, height: float = 0.95) -> Parts:
    shutters = both_sides(box((0.26, height, 0.07), (width / 2 + 0.2, 0, 0.03)))
    return Parts(
        [],
        [beam(width + 0.14, height + 0.14, 0, 0), shutters.tinted(linear(style.shutters))],
        [snow_ledge(width + 0.5, -height / 2 - 0.05), snow_ledge(width + 0.3, height / 2 + 0.09)],
        [card(width, height).moved((0, 0, 0.06))],
    )


def door(style: Style) -> Parts:
    leaf = box((0.8, 1.65, 0.14), (0, 0.83, 0)).tinted(linear(style.shutters))
    angle = steps(13, 0, 360)
    wreath = tube(vectors(sin(angle), cos(angle), 0) * 0.17 + (0, 1.2, 0.1), 0.05, 5)
    paint = [beam(1.0, 1.8, 0, 0.9), leaf, wreath.tinted(linear("3f7a62"))]
    return Parts([], paint, [snow_ledge(1.3, 1.85)], [])


def framing(width: float) -> Parts:
    """The timbers of one upper storey's wall."""
    posts = [beam(0.14, STOREY, x, STOREY / 2) for x in (-width / 2, 0, width / 2)]
    rails = [beam(width + 0.2, 0.16, 0, y, 0.16) for y in (0, STOREY)] + [beam(width, 0.1, 0, 0.55)]
    braces = [
        beam(0.08, 0.72, 0, 0, 0.08).turned(z=50 * (-1) ** i).moved((x, 0.28, 0))
        for i, x in enumerate(steps(6, -width / 2 + 0.35, width / 2 - 0.35))
    ]
    return Parts([], posts + rails + braces, [], [])


def roof(style: Style) -> Parts:
    """Its eaves are at y = 0."""
    half = WIDTH / 2
    outline = vectors(floats(((0, 0), (-half, half))), floats([[GABLE], [0.0]]), 0)
    gable = grid(outline).tinted(linear(style.plaster))
    pitch = float(np.degrees(np.arctan2(GABLE, half)))
    slope = float(np.hypot(GABLE, half)) + 0.5
    slab = box((slope, 0.16, DEPTH + 2 * OVERHANG), (slope / 2, 0, -DEPTH / 2))
    boards = both_sides(slab.turned(z=-pitch).moved((0, GABLE, 0))).tinted(linear(TIMBER))

    # A quilt with rounded edges, which sags over the boards in scallops.
    across = steps(25, -1, 1)
    reach = (half + 0.42) * across
    z = floats((-DEPTH - 0.4, -DEPTH - 0.3, -DEPTH / 2, 0.2, 0.42, 0.47, 0.38))[:, None]
    depth = floats((0.1, 0.4, 0.44, 0.44, 0.36, 0.2, 0.04))[:, None]
    depth = depth + (z > 0.3) * 0.05 * sin(900 * across)
    y = GABLE * (1 - np.hypot(reach, 0.15) / half) + depth * np.minimum(
        8 * (1.02 - np.abs(across)), 1
    )
    chimney = masonry((0.55, 1.6, 0.55), (1.0, GABLE - 0.4, -1.4))
    snow = [grid(vectors(reach, y, z)), ball((0.4, 0.16, 0.4), 8).moved((1.0, GABLE + 0.42, -1.4))]
    parts = Parts([chimney], [gable, gable.turned(y=180).moved((0, 0, -DEPTH)), boards], snow, [])
    parts.add(window(style, 0.5, 0.7), 0, 0.85, 0)
    return parts


def house(style: Style) -> Model:
    eaves = style.storeys * STOREY
    upper = box((WIDTH, eaves - STOREY, DEPTH), (0, (eaves + STOREY) / 2, -DEPTH / 2))
    ground = masonry((WIDTH, STOREY, DEPTH), (0, STOREY / 2, -DEPTH / 2))
    parts = Parts([ground], [upper.tinted(linear(style.plaster))], [], [])
    parts.add(door(style), -1.15, 0, 0)
    parts.add(window(style, 1.3, 1.0), 0.75, 1.2, 0)
    parts.add(roof(style), 0, eaves, 0)
    walls = [(WIDTH, 0.0, 0.0, 0.0)] + [
        (DEPTH, x * WIDTH / 2, -DEPTH / 2, x * 90.0) for x in (-1, 1)
    ]
    for width, x, z, heading in walls:
        wall = Parts([], [], [], [])
        for storey in range(style.storeys):
            if storey > 0:
                wall.add(framing(width), 0, storey * STOREY, 0)
            if storey > 0 or heading != 0:
                for along in (-width / 4, width / 4):
                    wall.add(window(style), along, storey * STOREY + 1.28, 0)
        parts.add(wall, x, 0, z, heading)
    return parts.model()


def tower() -> Model:
    """It closes the far end of the street."""
    t = steps(8)
    spire = lathe(vectors(mix(17, 11, t), 2.5 * t**1.6), 8).tinted(linear("5a78b0"))
    parts = Parts([masonry((3.2, 11, 3.2), (0, 5.5, 0))], [spire], [], [])
    parts.snow.append(ball((2.5, 0.3, 2.5), 10).moved((0, 11.1, 0)))
    parts.window += [card(0.9, 1.6).moved((0, y, 1.62)) for y in (5.5, 9)]
    return parts.model()
