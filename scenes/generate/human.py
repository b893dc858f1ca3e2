"""A head with openings for its eyes and its mouth, teeth and a tongue, and a take of it."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .bakes import bake
from .captured_face import spot, write_obj_points
from .glb import Placed, write_static
from .human_eye import EYE_RADIUS, eyeball, human_eye_maps
from .maths import Array, bump, cos, curve, ease, floats, mix, ramp, sin, steps, vectors
from .mesh import Mesh, both_sides, grid, join
from .paint import linear, write_png
from .shapes import ball, lathe, tube

TOP, CHIN = 0.118, -0.108
EYE_X, EYE_Y, EYE_Z, MOUTH_Y = 0.031, 0.014, 0.0665, -0.056
EYE_REACH, MOUTH_REACH = 0.0135, 0.025
# The row of each opening is doubled, and those beside it make its rim.
RIM = 0.0005
FLANK = 54 + 126 * steps(15)[1:] ** 1.6
ANGLES = np.concatenate([-FLANK[::-1], steps(81, -54, 54), FLANK])


@dataclass(frozen=True)
class Expression:
    blink: float = 0
    gape: float = 0
    smile: float = 0
    brows_up: float = 0


def rows() -> Array:
    spans = (
        (TOP, 0.1, 5), (0.096, 0.044, 14), (0.04, EYE_Y + RIM, 13), (EYE_Y, EYE_Y, 2),
        (EYE_Y - RIM, -0.004, 9), (-0.007, MOUTH_Y + RIM, 25), (MOUTH_Y, MOUTH_Y, 2),
        (MOUTH_Y - RIM, -0.074, 10), (-0.078, CHIN, 10),
    )  # fmt: skip
    return np.concatenate([steps(count, start, end) for start, end, count in spans])


def almond(across: ArrayLike) -> Array:
    return floats(np.maximum(1 - floats(across) ** 2, 0) ** 0.85)


def section(y: Array) -> tuple[Array, Array]:
    """Half of the skull's width, and how far forward it comes."""
    oval = np.maximum(1 - np.abs((2 * y - TOP - CHIN) / (TOP - CHIN)) ** 2.5, 0) ** 0.45
    taper = curve(((CHIN, 0.72), (-0.06, 0.88), (0, 1), (0.06, 1.03), (TOP, 1)), y)
    return 0.073 * oval * taper, 0.09 * oval**0.55


def relief(x: Array, y: Array) -> Array:
    above_tip = y + 0.024
    nose = 0.021 * bump(x, 0.0095) * bump(above_tip, np.where(above_tip > 0, 0.029, 0.008))
    wings = 0.008 * spot(x, y, (0.012, -0.027), 0.0058, 0.0058)
    lips = (
        0.0045
        * bump(x, 0.019)
        * (bump(y - MOUTH_Y - 0.005, 0.0045) + bump(y - MOUTH_Y + 0.006, 0.0055))
    )
    brow = 0.002 * spot(x, y, (0.028, 0.036), 0.022, 0.008)
    cheeks = 0.004 * spot(x, y, (0.044, -0.014), 0.018, 0.016)
    return floats(
        nose + wings + lips + brow + cheeks + 0.007 * bump(x, 0.02) * bump(y + 0.09, 0.013)
    )


def jaw_drop(face: Expression) -> Array:
    return vectors(0, -0.016, -0.003) * face.gape


def skin_points(face: Expression) -> Array:
    heights = rows()
    index = np.arange(len(heights))[:, None]
    eye_row, mouth_row = (np.flatnonzero(heights == y)[0] for y in (EYE_Y, MOUTH_Y))
    width, depth = section(heights[:, None])
    x = width * sin(ANGLES)
    y = heights[:, None] + 0 * x
    front = ease(0, 0.3, cos(ANGLES))
    z = depth * np.sign(cos(ANGLES)) * np.abs(cos(ANGLES)) ** 0.65 + front * relief(x, y)

    lids = almond((np.abs(x) - EYE_X) / EYE_REACH) * front
    opening = np.where(index <= eye_row, mix(0.0062, -0.004, face.blink), -0.0046)
    lid_y = y + opening * lids * ramp(0.02, 0, np.abs(y - EYE_Y)) ** 2
    from_eye = np.hypot(np.abs(x) - EYE_X, lid_y - EYE_Y)
    over_ball = EYE_Z + np.sqrt((EYE_RADIUS + 0.0024) ** 2 - np.minimum(from_eye, 0.0135) ** 2)
    z = mix(z, over_ball, ease(0.026, 0.012, from_eye) * front)
    z -= 0.0018 * (y == EYE_Y) * np.minimum(4 * lids, 1)

    lips = almond(x / MOUTH_REACH) * front
    near_lips = ramp(0.024, 0, np.abs(y - MOUTH_Y)) ** 2
    parted = np.where(index <= mouth_row, 0.0008 + 0.003 * face.gape + 0.002 * face.smile, -0.0008)
    z -= 0.004 * (y == MOUTH_Y) * np.minimum(4 * lips, 1)
    jaw = mix(ease(MOUTH_Y + 0.02, MOUTH_Y - 0.03, y), index > mouth_row, lips * near_lips**0.25)
    corners = front * spot(x, y, (0.028, MOUTH_Y), 0.016, 0.022) * face.smile
    brows = front * spot(x, y, (0.028, 0.046), 0.03, 0.016) * face.brows_up
    points = vectors(
        x * (1 + 0.14 * corners),
        lid_y + parted * lips * near_lips + 0.007 * corners + 0.007 * brows,
        z - 0.002 * corners,
    )
    return floats(points + (jaw * front)[..., None] * jaw_drop(face))


def skin_colors() -> Array:
    y = rows()[:, None]
    x = section(y)[0] * sin(ANGLES)
    y = y + 0 * x
    front = ease(0, 0.3, cos(ANGLES))
    from_mouth = y - MOUTH_Y
    fullness = np.where(from_mouth > 0, 0.0082 - 0.0015 * bump(x, 0.003), 0.0105)
    lip_line = fullness * almond(x / (MOUTH_REACH + 0.002)) ** 0.7
    lids = almond((np.abs(x) - EYE_X) / (EYE_REACH + 0.002)) ** 0.3
    hairline = curve(((0, 0.08), (40, 0.074), (62, 0.04), (100, 0), (180, -0.05)), np.abs(ANGLES))
    color = linear("dfae90")
    for code, cover in (
        ("dc8f7e", 0.45 * front * spot(x, y, (0.043, -0.018), 0.018, 0.016)),
        ("a87862", 0.6 * front * lids * bump(y - EYE_Y - 0.004, 0.004)),
        ("2e1c18", front * lids * bump(y - EYE_Y - 0.001, 0.0013)),
        ("4a221c", 0.9 * front * spot(x, y, (0.0085, -0.0315), 0.0034, 0.0018)),
        ("bb625e", front * ease(0, 0.002, lip_line - np.abs(from_mouth))),
        ("3a2a22", ease(-0.008, 0.012, y - hairline)),
    ):
        color = mix(color, linear(code), floats(cover)[..., None])
    return color


def skin(face: Expression) -> Mesh:
    sheet = grid(skin_points(face)).tinted(skin_colors())
    heights = np.repeat(rows(), len(ANGLES))[sheet.triangles]
    mesh = replace(sheet, triangles=sheet.triangles[np.ptp(heights, axis=1) > 0])
    neck = lathe(((-0.05, 0.036), (-0.125, 0.038), (-0.15, 0.054), (-0.19, 0.15)), 20)
    ears = both_sides(ball((0.006, 0.026, 0.015), 12).turned(y=-25, z=-8).moved((0.074, 0, -0.004)))
    rest = join([neck.scaled((1.15, 1, 1)).moved((0, 0, -0.022)), ears]).tinted(linear("dba88b"))
    return join([mesh.displaced(np.zeros(3)), rest])


def teeth(y: float, reach: float, width: float) -> Mesh:
    tooth = ball(1, 8)
    blunt = np.sign(tooth.positions) * np.abs(tooth.positions) ** 0.45
    tooth = tooth.displaced(blunt - tooth.positions).scaled((width / 2, 0.0052, 0.002))
    step = np.degrees(width / reach)
    row = [tooth.moved((0, 0, reach)).turned(y=step * (i + 0.5)) for i in range(-5, 5)]
    return join(row).moved((0, y, 0.054)).tinted(linear("f6f0e2"))


def mouth(face: Expression) -> Mesh:
    cavity = ball((0.04, 0.027, 0.029), 14).moved((0, MOUTH_Y - 0.006, 0.047))
    cavity = replace(cavity, triangles=cavity.triangles[:, ::-1], normals=-cavity.normals)
    tongue = ball((0.017, 0.008, 0.024), 16).turned(x=10).moved((0, MOUTH_Y + 0.001, 0.049))
    lower = join([teeth(MOUTH_Y - 0.003, 0.0235, 0.0052), tongue.tinted(linear("dd7478"))])
    upper = teeth(MOUTH_Y + 0.003, 0.026, 0.0066)
    return join([cavity.tinted(linear("b84c52")), upper, lower.moved(jaw_drop(face))])


def head(face: Expression) -> dict[str, Mesh]:
    return {"skin": skin(face), "mouth": mouth(face)}


def with_shapes(name: str, rest: Mesh) -> Mesh:
    shapes = {
        shape: head(Expression(**{shape: 1}))[name].positions - rest.positions
        for shape in ("blink", "gape", "smile", "brows_up")
    }
    return rest.morphed(**shapes).shaded_morphs()


def brows() -> Mesh:
    random = np.random.RandomState(5)
    points = skin_points(Expression()).reshape(-1, 3)
    points = points[points[:, 2] > 0.03]
    hairs = []
    for t in steps(90):
        x = mix(0.013, 0.05, t)
        y = 0.032 + 0.006 * sin(150 * t) + random.uniform(-0.002, 0.002) * (1.2 - t)
        path = vectors(x, y, 0) + np.outer(
            steps(3), 0.006 * vectors(sin(30 + 80 * t), cos(30 + 80 * t), 0)
        )
        near = bump(np.hypot(*(points[:, :2] - path[:, None, :2]).T), 0.002)
        path[:, 2] = points[:, 2] @ near / near.sum(axis=0) + 0.0006
        hairs.append(tube(path, steps(3, 0.0005, 0.0002), 3))
    return both_sides(join(hairs)).tinted(linear("3a2a22"))


def bake_take(folder: Path, assay: Path) -> None:
    """It begins at rest, and then laughs."""
    take = (Expression(), Expression(0, 0.5, 0.3, 0.3), Expression(0.1, 1, 0.9, 0.9))
    with tempfile.TemporaryDirectory() as scratch:
        frames = [Path(scratch, f"{frame}.obj") for frame in range(len(take))]
        for frame, face in zip(frames, take, strict=True):
            write_obj_points(frame, join(head(face).values()).positions)
        bake(assay, "clip", folder / "head.glb", *frames, "--fps", 2, "-o", folder / "take.clip")


def write_human(folder: Path, assay: Path) -> None:
    folder.mkdir(exist_ok=True)
    model = {name: with_shapes(name, rest) for name, rest in head(Expression()).items()}
    write_static(folder / "head.glb", [Placed(model)])
    write_static(folder / "brows.glb", [Placed({"hair": brows()})])
    write_static(folder / "eye.glb", [Placed({"eye": eyeball()})])
    for name, image in human_eye_maps().items():
        write_png(folder / f"{name}.png", image)
    bake_take(folder, assay)
