"""A motion for each kind of vertex animation texture. `assay bake vat` bakes them."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from .bakes import bake
from .glb import Placed, write_skinned, write_static
from .maths import Array, bump, cos, curve, ease, mix, ramp, sin, steps, vectors
from .mesh import Mesh, grid, join
from .paint import linear, texels, write_png
from .shapes import ball, box, lathe, tube
from .skeleton import Bone, Clip, chain

# One second, with both its ends.
FRAMES = 13


def flag(strength: float, t: float) -> Mesh:
    u, v = steps(21), steps(13)[:, None]
    ripple = sin(500 * u - 360 * t + 90 * v) * u**0.7 * mix(0.04, 0.09, strength)
    droop = mix(0.4, 0.03, strength) * u**1.6
    mesh = grid(vectors(mix(0.55, 0.75, strength) * u, 1.25 - 0.45 * v - droop, ripple))
    stripe = np.floor(mesh.uvs[:, :1] * 4.99) % 2 == 1
    return mesh.tinted(np.where(stripe, linear("fbf6ee"), linear("7d54b8")))


def fountain(t: float) -> Mesh:
    sparks = []
    for index in range(48):
        life = (index / 48 + t / 2) % 1
        out = 0.36 * life * vectors(cos(137.5 * index), 0, sin(137.5 * index))
        place = out + (0, 0.05 + 3.2 * life * (1 - life), 0)
        sparks.append(ball(0.03, 6).scaled(0.1 + float(bump(life - 0.5, 0.42))).moved(place))
    return join(sparks)


def falling_wall(t: float) -> Mesh:
    random = np.random.RandomState(3)
    bricks = []
    for row in range(6):
        for column in range(3):
            x, y = 0.21 * (column - 1) + 0.04 * (row % 2), 0.05 + 0.102 * row
            blast = t * float(bump(np.hypot(x - 0.1, y - 0.5), 0.3))
            flight = vectors(1.5 * x - 0.05, y - 0.15 - 0.2 * t, 0.3) * blast
            brick = box((0.2, 0.095, 0.1)).turned(*(random.uniform(-70, 70, 3) * blast))
            color = mix(linear("b5533c"), linear("dc9160"), random.uniform())
            bricks.append(brick.moved(flight + (x, y, 0)).tinted(color))
    return join(bricks)


def rising_drop(t: float) -> Mesh:
    """A drop stretches out of a pool and leaves it. The mesh has only the rings that hold water."""
    y = steps(46, 0.9, 0)
    drop = 0.14**2 - (y - mix(0.12, 0.72, t)) ** 2
    pool = 0.26**2 - (1.6 * y) ** 2
    neck = np.where(y < mix(0.12, 0.72, t), 0.012 * (0.7 - t), -1)
    squared = 0.004 * np.logaddexp(np.logaddexp(drop / 0.004, pool / 0.004), neck / 0.004)
    radius = np.sqrt(np.maximum(squared, 0))
    return lathe(vectors(y, radius), 12)


def write_tentacle(path: Path) -> None:
    names = [f"link_{index}" for index in range(6)]
    parents = [None, *names[:-1]]
    bones = {name: Bone(parents[i], (0, 0.15 * i, 0)) for i, name in enumerate(names)}
    t = steps(25)
    girth = curve(((0, 0.1), (0.5, 0.06), (0.72, 0.045), (0.88, 0.075), (0.97, 0.04), (1, 0)), t)
    mesh = tube(vectors(0, 0.92 * t, 0), girth, 12)
    y = mesh.positions[:, 1]
    links = [(name, 0.15 * i - 0.1, 0.15 * i + 0.1) for i, name in enumerate(names)]
    mesh = mesh.tinted(mix(linear("7d54b8"), linear("f7a1ae"), ramp(0.2, 0.9, y)[:, None]))
    time = steps(FRAMES)
    angles = {name: vectors(0, 0, 22 * sin(360 * time - 65 * i)) for i, name in enumerate(names)}
    swell = np.outer(1.25 - 0.25 * cos(360 * time), np.ones(3))
    clip = Clip("curl", time, {}, angles, {names[-1]: swell})
    write_skinned(path, {"paint": mesh.bound(chain(y, names[0], links[1:]))}, bones, clip)


def hills() -> Array:
    u, v = texels(64, 64)
    height = (
        0.15 + 0.1 * sin(900 * u) * cos(700 * v) + ease(0.45, 0.1, v) * (0.5 + 0.2 * sin(600 * u))
    )
    return vectors(height, height, height)


def write_vat_clips(folder: Path, assay: Path) -> None:
    sequences: dict[str, tuple[Callable[[float], Mesh], str]] = {
        "breeze": (partial(flag, 0), "--kind soft --every 2"),
        "gale": (partial(flag, 1), "--kind soft"),
        "fountain": (fountain, "--kind particles --bits 8"),
        "wall": (falling_wall, "--kind rigid --bits float --every 2"),
        "drop": (rising_drop, "--kind topology --bits 8 --side 512"),
    }

    def bake_vat(name: str, inputs: list[Path], flags: str) -> None:
        bake(assay, "vat", *inputs, "-o", folder / name, "--fps", "12", *flags.split())

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{frame}.glb") for frame in range(FRAMES)]
        for name, (motion, flags) in sequences.items():
            for file, t in zip(files, steps(FRAMES), strict=True):
                write_static(file, [Placed({"paint": motion(t)})])
            bake_vat(name, files, flags)
        write_tentacle(files[0])
        bake_vat("tentacle", files[:1], "--kind bones")
    ground = grid(vectors(steps(49, -4, 4), 0, steps(49, -4, 4)[:, None]))
    write_static(folder / "ground.glb", [Placed({"paint": ground})])
    write_png(folder / "hills.png", hills())
