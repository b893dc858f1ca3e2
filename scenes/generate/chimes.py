"""Glass wind chimes, their baked maps, and the street as they see it."""

from pathlib import Path

import numpy as np

from .bakes import bake
from .charms import hanging_bones, skinned_to
from .glb import Placed, write_skinned, write_static
from .maths import cos, curve, sin, steps, vectors
from .mesh import Mesh, join
from .paint import linear
from .shapes import ball, box, lathe, tube
from .skeleton import Bone

DOLL = Path(__file__).resolve().parent.parent / "doll.json"


def bell() -> Mesh:
    """Hollow, and open below."""
    outer, inner = steps(20, 0, 132), steps(20, 132, 0)
    outside = vectors(0.075 * cos(outer), 0.078 * sin(outer))
    within = vectors(0.065 * cos(inner), 0.068 * sin(inner))
    return lathe(np.vstack([outside, [(-0.05, 0.053)], within]), 40)


def drop() -> Mesh:
    polar = steps(30, 0, 180)
    girth = 0.07 * sin(polar) * curve(((0, 0.25), (60, 0.6), (120, 1), (180, 1.05)), polar)
    return lathe(vectors(0.085 * cos(polar), girth), 40)


def write_chime(path: Path, glass: Mesh) -> None:
    cord = hanging_bones("cord", 0, [0, -0.08, -0.16, -0.34, -0.42])
    pieces = [
        tube(vectors(0, steps(9, *ends), 0), 0.002, 6) for ends in ((0, -0.17), (-0.3, -0.43))
    ]
    string = skinned_to(join(pieces).tinted(linear("b8352f")), cord, 0.01)
    cap = ball(0.012, 10).moved((0, -0.162, 0)).tinted(linear("e9b949")).bound("cord_2")
    model = {
        "glass": glass.moved((0, -0.245, 0)).bound("cord_2"),
        "trim": join([string, cap]),
        "card": box((0.07, 0.18, 0.003), (0, -0.51, 0)).bound("card"),
    }
    bones = {"root": Bone(None, (0, 0, 0)), **cord, "card": Bone("cord_4", (0, -0.51, 0))}
    write_skinned(path, model, bones)


def write_chimes(folder: Path, assay: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, glass in {"bell": bell(), "drop": drop()}.items():
        model = folder / f"{name}.glb"
        write_chime(model, glass)
        common = ("glass", model, "--material", "glass", "--size", "160x160", "-o")
        bake(assay, *common, folder / f"{name}.png")
    bake(assay, *common, folder / "drop_uv.png", "--uv")

    # Mirrored, a ball's UVs are those of an equirectangular map.
    write_static(folder / "dome.glb", [Placed({"street": ball(1, 48).scaled((1, 1, -1))})])
    doll = [word for part in ("head", "hair", "dress", "legs") for word in ("--hide", part)]
    street = folder / "street.png"
    bake(
        assay,
        "environment",
        DOLL,
        "--at=0.3,1.7,-3",
        *doll,
        "--set",
        "/weather/timeline=[]",
        "--side",
        192,
        "-o",
        street,
    )
    bake(assay, "environment", street, "--side", 96, "-o", folder / "street_cube.png")
