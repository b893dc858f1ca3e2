"""A turned wooden doll, with the three maps of the two-map toon."""

import struct
from pathlib import Path

import numpy as np

from .glb import Placed, write_static
from .maths import Array, bump, cos, curve, repeat, sin, steps, vectors
from .mesh import Mesh, join
from .paint import ellipse, inside, over, srgb, stroke, texels, write_png
from .shapes import ball, lathe

HEIGHT, NECK, HEAD = 0.9, 0.47, 0.63
# Metres around it, as the maps are painted.
GIRTH = 1.1


def kokeshi() -> Mesh:
    y = steps(30, NECK + 0.03, 0)
    radius = curve(((0, 0.15), (0.1, 0.165), (0.3, 0.15), (0.42, 0.125), (0.5, 0.05)), y)
    body = lathe(np.vstack([vectors(y, radius), [(0, 0)]]), 48)
    head = ball((0.19, 0.17, 0.18), 48).moved((0, HEAD, 0))
    whole = join([body, head, ball(0.055, 24).moved((0, HEAD + 0.2, 0))])
    return whole.mapped(vectors(whole.uvs[:, 0], 1 - whole.positions[:, 1] / HEIGHT))


def regions() -> dict[str, Array]:
    """How far each paint covers each texel, from the bottom up."""
    u, v = texels(384, 320)
    x, y = (u - 0.5) * GIRTH, (1 - v) * HEIGHT
    side = np.abs(x)

    def where(distance: Array) -> Array:
        return inside(distance, 0.002)

    robe = where(y - NECK)
    row = np.floor(y / 0.11 + 0.5)
    across, up = repeat(x + GIRTH / 16 * row, GIRTH / 8), repeat(y, 0.11)
    reach, angle = np.hypot(across, up), np.degrees(np.arctan2(across, up))
    clear = robe * where(0.045 - np.abs(y - 0.275)) * where(y - 0.39) * where(0.05 - y)
    fringe = np.where(side < 0.15, HEAD + 0.045 - 0.012 * np.abs(sin(3000 * x)), HEAD - 0.09)
    smile = stroke(
        x, y, vectors(steps(7, -0.02, 0.02), 0.553 - 0.009 * sin(steps(7, 0, 180))), 0.003
    )
    return {
        "robe": robe,
        "petals": clear * where(reach - 0.022 - 0.016 * np.abs(cos(2.5 * angle))),
        "hearts": clear * where(reach - 0.009),
        "collar": robe * where(np.abs(y - 0.37 - 0.7 * side) - 0.016),
        "sash": where(np.abs(y - 0.275) - 0.04),
        "cord": where(np.abs(y - 0.275) - 0.008) + where(np.abs(y - 0.025) - 0.008),
        "cheeks": 0.7 * bump(ellipse(side - 0.1, y - 0.575, 0.02, 0.015) + 0.015, 0.02),
        "hair": where(fringe - y),
        "ink": where(np.minimum(ellipse(side - 0.062, y - 0.615, 0.016, 0.022), smile)),
        "glints": where(ellipse(side - 0.062, y - 0.623, 0.006, 0.006)),
        "band": where(np.abs(y - HEAD - 0.168) - 0.012),
    }


# In light and in shade, and how far it glows.
PAINTS = {
    "robe": ("e2485c", "7d2a6e", 0),
    "petals": ("fff3ea", "9fb4ff", 0),
    "hearts": ("ffc83d", "b07a50", 1),
    "collar": ("fff3ea", "aaa6e0", 0),
    "sash": ("2f3a78", "1b1c4a", 0),
    "cord": ("58e6e0", "2a7f96", 1),
    "cheeks": ("ff9a94", "c8708e", 0),
    "hair": ("4a3f5c", "211c3a", 0),
    "ink": ("35263a", "221830", 0),
    "glints": ("ffffff", "8888aa", 1),
    "band": ("58e6e0", "2a7f96", 1),
}


def write_rgb565(path: Path, green: Array) -> None:
    """A DDS file in which red is 0 and blue has the code 16."""
    height, width = green.shape
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x100F, height, width, 2 * width, 0, 0)
    header += struct.pack("<9I16x", 32, 0x40, 0, 16, 0xF800, 0x07E0, 0x001F, 0, 0x1000)
    codes = np.round(np.clip(green, 0, 1) * 63).astype("<u2") << 5 | 16
    path.write_bytes(header + codes.astype("<u2").tobytes())


def write_kokeshi(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    write_static(folder / "kokeshi.glb", [Placed({"paint": kokeshi()})])
    lit, shade, glow = srgb("ffe6cf"), srgb("d9a3a8"), np.zeros(())
    for name, cover in regions().items():
        in_light, in_shade, glows = PAINTS[name]
        lit, shade = over(lit, in_light, cover), over(shade, in_shade, cover)
        glow = glow + (glows - glow) * cover
    write_png(folder / "c.png", lit)
    write_png(folder / "s.png", shade)
    write_rgb565(folder / "h.dds", glow)
