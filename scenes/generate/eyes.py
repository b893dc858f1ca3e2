"""Eyes, lids, lashes and brows: thin layers on the face, drawn for her left eye and mirrored."""

from dataclasses import replace

import numpy as np

from .head import on_face, with_face_uvs
from .maths import Array, Table, Z, curve, floats, length, mix, spline, steps, unit, vectors
from .mesh import Mesh, both_sides, grid, join
from .paint import linear

# From the inner corner to the outer one.
UPPER_LID = (
    (0.0235, -0.037),
    (0.0285, -0.0235),
    (0.0410, -0.0155),
    (0.0560, -0.0150),
    (0.0685, -0.0210),
    (0.0755, -0.032),
)
LOWER_LID = (
    (0.0235, -0.037),
    (0.0280, -0.0490),
    (0.0400, -0.0545),
    (0.0550, -0.0545),
    (0.0680, -0.0480),
    (0.0755, -0.032),
)
SHUT_LID = (
    (0.0235, -0.039),
    (0.0290, -0.0430),
    (0.0410, -0.0465),
    (0.0555, -0.0465),
    (0.0680, -0.0425),
    (0.0755, -0.037),
)
BROW = ((0.022, 0.0055), (0.038, 0.0105), (0.057, 0.0105), (0.074, 0.0035))

IRIS_CENTRE = (0.0472, -0.0335)
IRIS_RADII = (0.0165, 0.0215)
# In the eye's textures, which leave room for the white.
IRIS_UV_RADIUS = 0.3

# How far each layer lies above the skin.
EYE_LIFT, LID_LIFT, LASH_LIFT = 0.0004, 0.0011, 0.0018
LASH_THICKNESS = ((0, 0.0003), (0.2, 0.0026), (0.5, 0.0042), (0.8, 0.0056), (1, 0.0040))
LASH, LASH_END, CREASE, BROW_COLOR = "2e1622", "8a3d42", "d3907f", "b06a58"
COLUMNS = 25


def sheet(top: Array, bottom: Array, rows: int) -> Array:
    return mix(top, bottom, steps(rows)[:, None, None])


def layer(wide: Array, shut: Array, lift: float) -> Mesh:
    """A sheet of (x, y) points on the face, which a blink takes from `wide` to `shut`."""
    mesh = grid(on_face(wide, lift)).facing(Z)
    return replace(mesh, morphs={"blink": on_face(shut, lift).reshape(-1, 3) - mesh.positions})


def eyeball(side: int) -> Mesh:
    along = steps(COLUMNS)
    opening = sheet(spline(UPPER_LID, along), spline(LOWER_LID, along), 13)
    mesh = grid(on_face(opening, EYE_LIFT)).on_side(side)
    # u runs towards +X in both eyes, so that their highlights agree.
    offset = (mesh.positions[:, :2] - floats(IRIS_CENTRE) * (side, 1)) / IRIS_RADII
    mesh = mesh.mapped(0.5 + offset * (1, -1) * IRIS_UV_RADIUS)
    # The face slopes away under the eyes, and its normals would make the pupils squint.
    return mesh.facing(mix(mesh.normals, Z, 0.85)).controlled(value=length(offset) < 1.35)


def eyelid(edge: Table, rows_run_down: bool) -> Mesh:
    """Skin that has no area until the eye shuts."""
    rim, middle = spline(edge, steps(COLUMNS)), spline(SHUT_LID, steps(COLUMNS))
    rim = rim + (0, 0.0005 if rows_run_down else -0.0005)
    shut = sheet(rim, middle, 6) if rows_run_down else sheet(middle, rim, 6)
    return layer(sheet(rim, rim, 6), shut, LID_LIFT)


def eyelids() -> Mesh:
    mesh = both_sides(join([eyelid(UPPER_LID, True), eyelid(LOWER_LID, False)]))
    return with_face_uvs(mesh, mesh.positions + mesh.morphs["blink"]).controlled(outline=0)


def ribbon(path: Array, above: Array, below: Array) -> Array:
    """A sheet along a path that runs towards +X."""
    tangent = unit(np.gradient(path, axis=0))
    up = vectors(-tangent[:, 1], tangent[:, 0])
    return sheet(path + up * above[:, None], path - up * below[:, None], 3)


def line(wide: Array, shut: Array, radius: Array, color: Array, lift: float = LASH_LIFT) -> Mesh:
    mesh = layer(ribbon(wide, radius, radius), ribbon(shut, radius, radius), lift)
    return mesh.tinted(np.broadcast_to(color, (3, len(wide), 3)))


def upper_lash() -> Mesh:
    along = steps(COLUMNS)
    thickness = curve(LASH_THICKNESS, along)
    overlap = np.full(COLUMNS, 0.0006)
    wide = ribbon(spline(UPPER_LID, along), thickness, overlap)
    shut = ribbon(spline(SHUT_LID, along), thickness * 0.55, overlap)
    color = mix(linear(LASH), linear(LASH_END), (np.abs(2 * along - 1.08) ** 4)[:, None] * 0.7)
    return layer(wide, shut, LASH_LIFT).tinted(np.broadcast_to(color, (3, COLUMNS, 3)))


def flick(root: float, reach: tuple[float, float], radius: float) -> Mesh:
    """One pointed lash. It turns down as the eye shuts."""
    t = steps(7)
    bend = vectors(t * reach[0], t**1.8 * reach[1])
    wide = spline(UPPER_LID, root) + (0, 0.0022) + bend
    shut = spline(SHUT_LID, root) + (0, 0.001) + bend * (0.8, -0.9)
    return line(wide, shut, radius * (1 - t), linear(LASH), LASH_LIFT + 0.0001)


def lashes() -> Mesh:
    t = steps(13)
    spindle = np.sin(np.pi * t) ** 0.8
    corner, lower, fold = mix(0.78, 1, t), mix(0.3, 0.72, t), mix(0.16, 0.76, t)
    corner_color = mix(linear(LASH_END), linear(LASH), t[:, None])
    crease, brow = spline(UPPER_LID, fold) + (-0.0005, 0.0078), spline(BROW, t)
    parts = [
        upper_lash(),
        flick(0.90, (0.0115, -0.0005), 0.0026),
        flick(0.76, (0.0125, 0.0030), 0.0022),
        flick(0.60, (0.0095, 0.0050), 0.0016),
        line(spline(LOWER_LID, corner), spline(SHUT_LID, corner), 0.0017 * t, corner_color),
        line(spline(LOWER_LID, lower), spline(SHUT_LID, lower), 0.0006 * spindle, linear(LASH_END)),
        line(crease, crease - (0, 0.002), 0.00045 * spindle, linear(CREASE)),
        line(brow, brow - (0, 0.002), 0.0012 * spindle, linear(BROW_COLOR)),
    ]
    return both_sides(join(parts))
