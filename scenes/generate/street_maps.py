"""The street's textures."""

import numpy as np

from .house import DEPTH, WIDTH
from .maths import Array, bump, cos, ease, mix, repeat, sin, vectors
from .paint import encode_srgb, gradient, inside, noise, normal_map, over, texels
from .street import FIRS, HOUSES, LAMPS, LIGHT_MAP_CENTRE, LIGHT_MAP_SIZE

# Linear light on open snow in shade, and what a lamp or a window adds.
SKY_LIGHT = (0.44, 0.53, 0.80)
WARM_LIGHT = (0.42, 0.22, 0.02)
COURSES, STONES = 6, 3


def masonry() -> tuple[Array, Array]:
    u, v = texels(256, 256)
    course = np.floor(v * COURSES)
    along = u * STONES + 0.5 * course
    joint = np.minimum(np.abs(repeat(along, 1)) * 2, np.abs(repeat(v * COURSES, 1)))
    stone = np.floor(along) % STONES + STONES * course
    shade = np.random.RandomState(3).uniform(size=COURSES * STONES)[stone.astype(int)]
    color = over(gradient(((0, "dcd8e4"), (1, "fff6ec")), shade), "aaa4b8", ease(0.07, 0.03, joint))
    return color, normal_map(2.5 * ease(0, 0.16, joint))


def window() -> Array:
    u, v = texels(64, 64)
    glow = gradient(((0, "ffb050"), (0.6, "ffd888"), (1, "fff0b8")), v)
    curtains = inside(0.5 - np.abs(u - 0.5) - 0.3 * (1 - v) ** 2, 0.02)
    bars = np.minimum(np.abs(u - 0.5), np.abs(v - 0.36)) - 0.025
    return over(over(glow, "e8804c", 0.7 * curtains), "5a3830", inside(bars, 0.01))


def light_map() -> Array:
    """Sky light, dimmed beside walls and under trees, and pools from the lamps and windows."""
    u, v = texels(256, 256)
    x = (u - 0.5) * LIGHT_MAP_SIZE + LIGHT_MAP_CENTRE[0]
    z = (v - 0.5) * LIGHT_MAP_SIZE + LIGHT_MAP_CENTRE[1]
    sky, warmth = np.ones_like(x), np.zeros_like(x)
    for _, house_x, house_z, heading in HOUSES:
        along = (x - house_x) * cos(heading) - (z - house_z) * sin(heading)
        out = (x - house_x) * sin(heading) + (z - house_z) * cos(heading)
        gap = np.maximum(np.abs(along) - WIDTH / 2, np.abs(out + DEPTH / 2) - DEPTH / 2)
        sky *= mix(0.7, 1, ease(0, 1.6, gap))
        warmth += 0.8 * bump(along - 0.75, 0.9) * bump(out - 0.9, 0.9)
    for fir_x, fir_z, scale in FIRS:
        sky *= 1 - 0.35 * bump(np.hypot(x - fir_x, z - fir_z), 1.2 * scale)
    for lamp_x, lamp_z in LAMPS:
        warmth += bump(np.hypot(x - lamp_x, z - lamp_z), 1.2)
    return encode_srgb(sky[..., None] * SKY_LIGHT + warmth[..., None] * WARM_LIGHT)


def halo() -> Array:
    u, v = texels(64, 64)
    radius = 2 * np.hypot(u - 0.5, v - 0.5)
    return vectors(1, 1, 1, ease(1, 0, radius) * bump(radius, 0.55))


def street_maps() -> dict[str, Array]:
    stone_color, stone_normal = masonry()
    return {
        "stone_color": stone_color,
        "stone_normal": stone_normal,
        "snow_normal": normal_map(1.3 * noise(256, 9, 1) + 0.12 * noise(256, 2, 2)),
        "street_light": light_map(),
        "window": window(),
        "halo": halo(),
    }
