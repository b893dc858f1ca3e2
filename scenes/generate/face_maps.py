"""The face's textures: colour, control, the threshold map and the expression atlas."""

import numpy as np

from .hair import FRINGE, lock_outline
from .head import MAP_SIZE, MOUTH, NOSE, half_width
from .maths import Array, bump, cos, curve, ease, mix, ramp, spline, steps, vectors
from .paint import ellipse, inside, over, srgb, stroke, texels, with_alpha

SIZE = 512
TEXEL = MAP_SIZE / SIZE
SKIN, BLUSH, LIP_LINE = "ffebdd", "ff9a94", "9c4a48"

# From the face's far edge (-1) to its near one (+1): the light's angle at which shade arrives.
SHADE_ANGLES = ((-1.3, 4), (-1, 16), (-0.72, 42), (-0.4, 68), (0, 90), (0.5, 116), (1.3, 172))
# The lit triangle on the far cheek closes up as the light passes between these angles.
CHEEK_LIGHT = (78, 108)
FRINGE_SHADOW_OFFSET = (-0.002, -0.0075)


def face_space() -> tuple[Array, Array]:
    u, v = texels(SIZE, SIZE)
    return (u - 0.5) * MAP_SIZE, (0.5 - v) * MAP_SIZE


def color() -> Array:
    x, y = face_space()
    side = np.abs(x)
    skin = over(srgb(SKIN), BLUSH, 0.2 * bump(side - 0.056, 0.026) * bump(y + 0.064, 0.017))
    skin = over(skin, "f5a896", 0.5 * bump(side - 0.056, 0.024) * bump(y + 0.014, 0.009))
    skin = over(skin, BLUSH, 0.25 * bump(x, 0.006) * bump(y - NOSE, 0.005))
    tip = stroke(x, y, ((-0.0004, NOSE + 0.002), (0.0002, NOSE - 0.0012)), (0.0003, 0.0007))
    return over(skin, "cf8676", inside(tip, TEXEL))


def control() -> Array:
    """Green keeps the fringe's shadow on the forehead, as a painter would place it."""
    x, y = face_space()
    distance = 0.035 - y
    for lock in FRINGE:
        path, radius = lock_outline(lock)
        distance = np.minimum(distance, stroke(x, y, path + FRINGE_SHADOW_OFFSET, radius))
    return vectors(0, 1 - inside(distance, TEXEL), 0, 0)


def threshold_at(angle: Array) -> Array:
    return 0.5 - 0.5 * cos(angle)


def shade_angle(x: Array, y: Array) -> Array:
    """For light that goes from straight ahead round the +X side."""
    across = x / (0.25 * 0.09 + 0.75 * half_width(y))
    # The edge bows over the cheek, and near the middle it traces the nose and the lips.
    cheek = 0.13 * bump(y + 0.062, 0.02) - 0.06 * bump(y + 0.025, 0.02)
    ridge = np.interp(y, (NOSE - 0.009, NOSE, NOSE + 0.035), (0, 1, 0))
    features = 0.10 * ridge - 0.04 * bump(y - MOUTH, 0.005)
    angle = curve(SHADE_ANGLES, across + cheek * -across - features * bump(across, 0.3))
    # The nose's own shadow is a small triangle that widens as the light goes round.
    height = np.where(y > NOSE, (y - NOSE) / 0.017, (NOSE - y) / 0.0055)
    reach = np.maximum(-x / 0.0085 + height, x / 0.0007 + height)
    return np.minimum(angle, 22 + 58 * reach)


def threshold_map() -> Array:
    x, y = face_space()
    threshold = threshold_at(np.minimum(shade_angle(x, y), 180))
    # The band shows from blue to green. It starts before the shade does, so it has no seam.
    dx, dy = x + 0.043, y + 0.066
    corner = np.maximum(dy / 0.009, np.maximum(-dx / 0.017, dx / 0.013) - dy / 0.017)
    closes = threshold_at(mix(CHEEK_LIGHT[1], CHEEK_LIGHT[0], np.minimum(corner, 3.5)))
    closes = closes * ramp(2.2, 1.2, corner)
    return vectors(np.minimum(2 * threshold, 1), closes, 0.04, np.maximum(2 * threshold - 1, 0))


def smile(x: Array, y: Array) -> Array:
    t = steps(13)
    path = spline(((-0.012, 0.0026), (-0.005, -0.0004), (0.005, -0.0004), (0.012, 0.0026)), t)
    cover = inside(stroke(x, y - MOUTH, path, 0.00035 + 0.0003 * np.abs(2 * t - 1)), TEXEL)
    lip = 0.35 * bump(x, 0.007) * bump(y - MOUTH + 0.003, 0.002)
    return with_alpha(over(srgb(BLUSH), LIP_LINE, cover), np.maximum(cover, lip))


def open_mouth(x: Array, y: Array, radius_x: float, radius_y: float, top: float) -> Array:
    """An ellipse that the upper lip cuts off at `top`."""
    y = y - MOUTH - 0.002
    lip = y - top - 9 * x * x
    distance = np.maximum(ellipse(x, y - 0.002, radius_x, radius_y), lip)
    mouth = over(srgb("b5434f"), "f78f8c", inside(ellipse(x, y + 0.0075, 0.009, 0.0058), TEXEL))
    mouth = over(mouth, "fffaf6", inside(-lip - 0.0019, TEXEL))
    mouth = over(mouth, LIP_LINE, inside(-distance - 0.0006, TEXEL))
    cover = inside(distance, TEXEL)
    return with_alpha(over(srgb(BLUSH), mouth, inside(distance - 2 * TEXEL, TEXEL)), cover)


def blush(x: Array, y: Array) -> Array:
    dx, dy = np.abs(x) - 0.055, y + 0.0655
    patch = bump(dx, 0.018) * bump(dy, 0.0085)
    slanted = (x - 0.55 * dy) % 0.0052 - 0.0026
    hatching = inside(np.abs(slanted) - 0.0003, TEXEL) * ease(0.55, 0.8, patch)
    return with_alpha(over(srgb(BLUSH), "f0706e", hatching), 0.42 * patch + 0.25 * hatching)


def expressions() -> Array:
    """Cells 0 to 3 are a smile, a laugh, a round mouth and a blush. Rows count from the bottom."""
    x, y = face_space()
    laugh, round_mouth = open_mouth(x, y, 0.0118, 0.0125, 0), open_mouth(x, y, 0.005, 0.0065, 0.01)
    return np.vstack([np.hstack([round_mouth, blush(x, y)]), np.hstack([smile(x, y), laugh])])


def face_maps() -> dict[str, Array]:
    return {
        "face_color": color(),
        "face_control": control(),
        "face_sdf": threshold_map(),
        "face_expressions": expressions(),
    }
