"""The masks of the film set's layers, and its sign, which `bake light2d` lights."""

from pathlib import Path

from .bakes import bake
from .maths import ease, vectors
from .paint import noise, texels, write_png

SIGN = Path(__file__).resolve().parent.parent / "light2d" / "shapes.json"


def write_film_set(folder: Path, assay: Path) -> None:
    """The mask has moss from below in red, frost from above in green, and stains in blue."""
    folder.mkdir(exist_ok=True)
    v = texels(128, 128)[1]
    ragged = 0.09 * noise(128, 4, 31) + 0.04 * noise(128, 1, 32)
    stains = ease(0.2, 1.2, noise(128, 7, 33))
    write_png(
        folder / "wear.png",
        vectors(ease(0.55, 0.7, v + ragged), ease(0.3, 0.2, v - ragged), stains),
    )
    bake(assay, "light2d", SIGN, "--size", "192x192", "-o", folder / "sign.png")
