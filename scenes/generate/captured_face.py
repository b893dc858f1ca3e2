"""A clay mask with blend shapes, what is attached to it, and a noisy take of it for `bake clip`."""

import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .bakes import bake
from .glb import Placed, write_skinned, write_static
from .maths import Array, bump, cos, curve, ease, floats, sin, spline, steps, vectors
from .mesh import Mesh, both_sides, grid, join
from .paint import linear, normal_map, over, srgb, texels, write_png
from .shapes import ball, tube
from .skeleton import Bone

HALF_WIDTH, HALF_HEIGHT = 0.082, 0.115
BROW, EYE, MOUTH = 0.042, 0.018, -0.058
BONES = {"head": Bone(None, (0, 0, 0)), "jaw": Bone("head", (0, -0.04, 0))}
TAKE_FRAMES = 7


def spot(x: ArrayLike, y: ArrayLike, centre: tuple[float, float], *radii: float) -> Array:
    """A soft patch, and its mirror image."""
    across = bump(floats(x) - centre[0], radii[0]) + bump(floats(x) + centre[0], radii[0])
    return floats(np.minimum(across, 1) * bump(floats(y) - centre[1], radii[1]))


def half_width(y: ArrayLike) -> Array:
    height = floats(y) / HALF_HEIGHT
    return floats(HALF_WIDTH * np.sqrt(np.maximum(1 - height**2, 1e-12)) * (1 + 0.14 * height))


def on_mask(x: ArrayLike, y: ArrayLike, lift: float = 0) -> Array:
    dome = np.sqrt(np.maximum(half_width(y) ** 2 - floats(x) ** 2, 0))
    above_tip = floats(y) + 0.022
    nose = 0.02 * bump(x, 0.011) * bump(above_tip, np.where(above_tip > 0, 0.028, 0.009))
    sockets = 0.008 * spot(x, y, (0.032, EYE), 0.018, 0.013)
    chin = 0.006 * spot(x, y, (0.004, -0.088), 0.02, 0.014)
    return vectors(x, y, 0.8 * dome + nose - sockets + chin + lift)


def mask() -> Mesh:
    y = HALF_HEIGHT * sin(steps(45, 88, -88))[:, None]
    x = half_width(y) * sin(steps(37, -90, 90))
    mesh = grid(on_mask(x, y + 0 * x))
    x, y, _ = mesh.positions.T
    corners = spot(x, y, (0.03, MOUTH), 0.02, 0.022)
    cheeks = spot(x, y, (0.043, -0.022), 0.02, 0.02)
    knit = spot(x, y, (0.016, BROW), 0.018, 0.016)
    jaw = ease(MOUTH + 0.006, MOUTH - 0.012, y)
    mesh = mesh.morphed(
        brows_up=vectors(0, 0.015 * spot(x, y, (0.028, BROW + 0.008), 0.036, 0.022), 0),
        frown=vectors(-0.3 * x * knit, -0.01 * knit, 0.004 * knit),
        smile=vectors(0.2 * x * corners, 0.014 * corners + 0.004 * cheeks, 0.007 * cheeks),
        pout=vectors(-0.3 * x * corners, -0.009 * corners, 0),
    )
    uvs = 0.5 + mesh.positions[:, :2] / (2.2 * HALF_WIDTH, -2.2 * HALF_HEIGHT)
    return mesh.mapped(uvs).bound({"head": 1 - jaw, "jaw": jaw}).shaded_morphs()


def line_on_mask(points: ArrayLike, radius: float, rows: int) -> Mesh:
    x, y = spline(floats(points), steps(rows)).T
    girth = radius * curve(((0, 0.1), (0.25, 0.85), (0.5, 1), (0.75, 0.85), (1, 0.1)), steps(rows))
    return tube(on_mask(x, y, 0.0005), girth, 6)


def features() -> Mesh:
    """Brows and lips, which bend with the skin."""
    brow = line_on_mask(
        ((0.012, BROW - 0.003), (0.034, BROW + 0.003), (0.056, BROW - 0.004)), 0.0036, 12
    )
    lips = [
        line_on_mask(((-0.028, MOUTH), (0, MOUTH + bow), (0.028, MOUTH)), 0.004, 16)
        for bow in (0.003, -0.004)
    ]
    return join([both_sides(brow).tinted(linear("4a2c20")), join(lips).tinted(linear("b8524f"))])


def eyes() -> Mesh:
    """Each eye and each lash is an island, which keeps its shape."""
    parts = [ball((0.0115, 0.0085, 0.004), 12).turned(y=14).moved(on_mask(0.032, EYE))]
    for angle in steps(5, -30, 70):
        root = on_mask(0.032 + 0.011 * sin(angle), EYE + 0.0085 * cos(angle))
        lash = root + np.outer(steps(3), 0.007 * vectors(sin(angle), cos(angle), 0.9))
        parts.append(tube(lash, steps(3, 0.001, 0.0002), 4))
    return both_sides(join(parts)).tinted(linear("2a1c20"))


def map_places(size: int) -> tuple[Array, Array]:
    u, v = texels(size, size)
    return (u - 0.5) * 2.2 * HALF_WIDTH, (0.5 - v) * 2.2 * HALF_HEIGHT


def skin_color(blush: float) -> Array:
    x, y = map_places(32)
    return over(srgb("e9bc9c"), "e5736b", blush * spot(x, y, (0.044, -0.02), 0.02, 0.018))


def wrinkle_maps() -> dict[str, Array]:
    """The regions are the forehead in red, between the brows in green, and the cheeks in blue."""
    x, y = map_places(256)
    regions = vectors(
        spot(x, y, (0.018, 0.076), 0.03, 0.016),
        spot(x, y, (0.003, BROW), 0.012, 0.014),
        spot(x, y, (0.036, -0.04), 0.014, 0.022),
    )
    lines = np.where(y > 0.058, y + 2 * x**2, np.abs(x) + 0.45 * np.minimum(y, 0))
    furrows = np.abs(sin(180 * lines / 0.0105)) ** 0.6
    cavity = 0.62 + 0.38 * furrows
    return {
        "regions": np.minimum(1.4 * regions, 1),
        "wrinkles": normal_map(2.2 * furrows),
        "cavity": vectors(cavity, cavity, cavity),
        "skin": skin_color(0.15),
        "flushed": skin_color(0.9),
    }


def write_obj_points(path: Path, points: Array) -> None:
    np.savetxt(path, points, fmt="v %.6f %.6f %.6f")


def bake_take(folder: Path, scratch: Path, assay: Path) -> None:
    """The take has a crooked smile that no blend shape can make, and a scanner's noise."""
    mesh = mask()
    random = np.random.RandomState(21)
    x, y, _ = mesh.positions.T
    frames = [scratch / f"{frame}.obj" for frame in range(TAKE_FRAMES)]
    albedos = [frame.with_suffix(".png") for frame in frames]
    for frame, albedo, t in zip(frames, albedos, steps(TAKE_FRAMES), strict=True):
        smile = ease(0.1, 0.9, t) * (0.8 + 0.5 * np.tanh(x / 0.02))[:, None]
        move = smile * mesh.morphs["smile"] + ease(0, 0.7, t) * 0.8 * mesh.morphs["brows_up"]
        noise = random.normal(0, 0.0004, move.shape) * ease(0.055, 0.065, y)[:, None]
        write_obj_points(frame, mesh.positions + move + noise)
        write_png(albedo, skin_color(0.15 + 0.75 * t))
    write_obj_points(scratch / "neutral.obj", mesh.positions)
    forehead = map_places(64)[1] > 0.05
    write_png(scratch / "forehead.png", vectors(forehead, 0, 0))
    command = ["clip", folder / "mask.glb", *frames, "-o", folder / "take.clip"]
    command += ["--neutral", scratch / "neutral.obj", "--denoise", scratch / "forehead.png"]
    command += ["--fit", "--fps", "6", "--albedo", *albedos]
    bake(assay, *command)


def write_captured_face(folder: Path, assay: Path) -> None:
    folder.mkdir(exist_ok=True)
    write_skinned(folder / "mask.glb", {"skin": mask()}, BONES)
    for name, mesh in {"features": features(), "eyes": eyes()}.items():
        write_static(folder / f"{name}.glb", [Placed({"paint": mesh})])
    for name, image in wrinkle_maps().items():
        write_png(folder / f"{name}.png", image)
    with tempfile.TemporaryDirectory() as scratch:
        bake_take(folder, Path(scratch), assay)
