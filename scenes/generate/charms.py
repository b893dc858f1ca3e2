"""Things that hang: a charm with a card, and ribbons that a ball goes through."""

from itertools import pairwise
from pathlib import Path

from .glb import write_skinned
from .maths import ease, mix, steps, vectors
from .mesh import Mesh, join
from .paint import linear
from .shapes import ball, box, lathe, tube
from .skeleton import Bone, Clip, chain

RIBBON_COLORS = ("e5584f", "f29e4c", "f1c453", "83c167", "4fb3bf", "5b7fd6", "a070c9")


def hanging_bones(name: str, x: float, heights: list[float]) -> dict[str, Bone]:
    names = ["root", *(f"{name}_{link}" for link in range(len(heights)))]
    return {
        own: Bone(parent, (x, y, 0))
        for (parent, own), y in zip(pairwise(names), heights, strict=True)
    }


def skinned_to(mesh: Mesh, bones: dict[str, Bone], blend: float) -> Mesh:
    links = [
        (name, bone.position[1] + blend, bone.position[1] - blend) for name, bone in bones.items()
    ]
    return mesh.bound(chain(mesh.positions[:, 1], links[0][0], links[1:]))


def write_charm(path: Path) -> None:
    cord = hanging_bones("cord", 0, [0, -0.11, -0.22, -0.33, -0.44])
    string = tube(vectors(0, steps(23, 0, -0.46), 0), 0.0035, 6).tinted(linear("b8352f"))
    outline = ((0.045, 0), (0.04, 0.018), (0.02, 0.034), (-0.01, 0.04), (-0.035, 0.048), (-0.03, 0))
    bell = lathe(outline, 16).moved((0, -0.275, 0)).tinted(linear("e9b949")).bound("cord_2")
    bead = ball(0.014, 10).moved((0, -0.16, 0)).tinted(linear("f4efe6")).bound("cord_1")
    mark = box((0.04, 0.04, 0.002)).turned(z=45).moved((0, -0.52, 0.003))
    trim = join([skinned_to(string, cord, 0.02), bell, bead, mark.bound("card")])
    model = {"trim": trim, "card": box((0.11, 0.22, 0.004), (0, -0.56, 0)).bound("card")}
    bones = {"root": Bone(None, (0, 0, 0)), **cord, "card": Bone("cord_4", (0, -0.56, 0))}
    write_skinned(path, model, bones)


def write_ribbons(path: Path) -> None:
    bones = {"root": Bone(None, (0, 0, 0)), "ball": Bone("root", (0, -0.45, -0.3))}
    parts = [ball(0.12, 24).moved(bones["ball"].position).tinted(linear("f4efe6")).bound("ball")]
    for index, color in enumerate(RIBBON_COLORS):
        x = 0.06 * (index - 3)
        own = hanging_bones(f"ribbon{index}", x, steps(11, 0, -0.7).tolist())
        ribbon = tube(vectors(x, steps(31, 0, -0.7), 0), 0.02, 6, depth=0.25)
        parts.append(skinned_to(ribbon.tinted(linear(color)), own, 0.035))
        bones |= own
    t = steps(13)
    push = Clip("push", 2 * t, {"ball": vectors(0.01, -0.45, mix(-0.3, 0.1, ease(0, 1, t)))}, {})
    write_skinned(path, {"trim": join(parts)}, bones, push)


def write_charms(folder: Path) -> None:
    write_charm(folder / "charm.glb")
    write_ribbons(folder / "ribbons.glb")
