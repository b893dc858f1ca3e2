"""Where each piece of clothing lies in the cloth's textures: in bands, so that u can repeat."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from .maths import floats, mix, vectors
from .mesh import Mesh

WIDTH, HEIGHT = 512, 2048
# Texels at a band's top and bottom that no mesh uses, so that mips do not mix bands.
MARGIN = 8


@dataclass(frozen=True)
class Band:
    top: int
    rows: int

    def wrap(self, mesh: Mesh, repeats: float = 1, u: ArrayLike | None = None) -> Mesh:
        """Fits a grid's own UVs into the band."""
        across = mesh.uvs[:, 0] * repeats if u is None else floats(u).ravel()
        row = mix(self.top + MARGIN, self.top + self.rows - MARGIN, mesh.uvs[:, 1])
        return mesh.mapped(vectors(across, row / HEIGHT))


OVERSKIRT = Band(0, 576)
UNDERSKIRT = Band(576, 384)
BODICE = Band(960, 256)
CAPE = Band(1216, 256)
SLEEVE = Band(1472, 192)
RIBBON = Band(1664, 128)
FRILL = Band(1792, 64)
FUR = Band(1856, 48)
GOLD = Band(1904, 48)
GEM = Band(1952, 48)
LEATHER = Band(2000, 48)
