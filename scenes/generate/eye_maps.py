"""The eye's textures: the iris, three layers, their ramp and a matcap."""

import numpy as np

from .eyes import IRIS_UV_RADIUS
from .maths import Array, bump, cos, ease, sin, vectors
from .paint import ellipse, gradient, inside, over, srgb, texels, with_alpha

SIZE = 256
# One texel, in iris radii.
TEXEL = 1 / (SIZE * IRIS_UV_RADIUS)
IRIS = ((-0.95, "a6f5dc"), (-0.55, "3fd0c8"), (-0.05, "1a8fb4"), (0.4, "174f8e"), (0.9, "172558"))
DARK = "121b45"


def iris_space() -> tuple[Array, Array, Array, Array]:
    """x, y, radius and angle, with the iris as the unit disc and y up."""
    u, v = texels(SIZE, SIZE)
    x, y = (u - 0.5) / IRIS_UV_RADIUS, (0.5 - v) / IRIS_UV_RADIUS
    return x, y, np.hypot(x, y), np.degrees(np.arctan2(x, y))


def lid_shadow(x: Array, y: Array) -> Array:
    return inside(0.42 - 0.17 * x * x - y, 3 * TEXEL)


def iris() -> Array:
    x, y, radius, angle = iris_space()
    white = over(srgb("fffcfa"), "c5c0e0", lid_shadow(x, y))
    color = gradient(IRIS, y)
    fibres = ease(0.2, 0.9, sin(23 * angle) * cos(9 * angle)) * bump(radius - 0.7, 0.16)
    color = over(color, "17679c", 0.4 * fibres)
    color = over(color, "15508c", 0.55 * inside(np.abs(radius - 0.58) - 0.02, 2 * TEXEL))
    color = over(color, DARK, inside(ellipse(x, y - 0.03, 0.33, 0.40), 2 * TEXEL))
    color = over(color, DARK, ease(0.83, 0.96, radius) * (0.85 + 0.15 * y))
    return over(white, color, inside(radius - 1, TEXEL))


def glow() -> Array:
    """Light that gathers low in the iris, across from where it enters."""
    x, y, radius, angle = iris_space()
    crescent = inside(ellipse(x, y + 0.66, 0.52, 0.2), 0.07) * inside(radius - 0.86, 0.03)
    petals = bump(radius - 0.68, 0.07) * ease(0.3, 0.9, cos(10 * angle)) * ease(0.0, -0.4, y)
    return with_alpha(srgb("e8ffc8"), np.maximum(0.8 * crescent, 0.6 * petals))


def shadow() -> Array:
    x, y, radius, _ = iris_space()
    return with_alpha(srgb("8a86c0"), lid_shadow(x, y + 0.1) * inside(radius - 1, TEXEL))


def glints() -> Array:
    x, y, _, _ = iris_space()
    large = inside(ellipse(x - 0.42, y - 0.36, 0.27, 0.19), TEXEL)
    small = inside(ellipse(x + 0.52, y + 0.30, 0.11, 0.085), TEXEL)
    return with_alpha(srgb("ffffff"), np.maximum(large, 0.85 * small))


def blend_ramp() -> Array:
    """From the top: an unused row, then the curves of the third, second and first layers."""
    alpha = np.linspace(0, 1, 64)
    curves = np.stack([alpha, ease(0.1, 0.9, alpha), alpha, alpha**1.6])
    return vectors(curves, curves, curves)


def matcap() -> Array:
    """The sky's sheen on the upper left of the cornea."""
    u, v = texels(128, 128)
    sheen = inside(ellipse(u - 0.33, v - 0.36, 0.11, 0.05), 0.035)
    return over(srgb("000000"), "8f9cf0", sheen)


def eye_maps() -> dict[str, Array]:
    return {
        "eye_color": iris(),
        "eye_glow": glow(),
        "eye_shadow": shadow(),
        "eye_glints": glints(),
        "eye_ramp": blend_ramp(),
        "eye_matcap": matcap(),
    }
