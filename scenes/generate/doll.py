"""Puts the doll together as four models on one skeleton, so that a scene loads what it needs."""

from .dress import dress
from .eyes import eyeball, eyelids, lashes
from .glb import Model
from .hair import TAIL_ROOT, hair
from .head import skull
from .limbs import boot, hand, neck, sleeve, sock
from .mesh import Mesh, both_sides, join
from .skeleton import HEAD_CENTRE, SIDES
from .trimmings import bow, star


def on_head(mesh: Mesh) -> Mesh:
    return mesh.moved(HEAD_CENTRE).bound("head")


def hair_ornaments() -> Mesh:
    tie = join([bow(0.056, 0.07), star(0.019).moved((0, 0, 0.012))])
    ties = both_sides(tie.turned(x=-12, y=24, z=-42).moved(TAIL_ROOT).moved((0.006, 0.006, 0.04)))
    clip = star(0.017).turned(x=-15, y=45).moved((0.083, 0.036, 0.084))
    return on_head(join([ties, clip]))


def doll() -> dict[str, Model]:
    return {
        "head": {
            "face": on_head(join([skull(), eyelids()])),
            "lashes": on_head(lashes()),
            "eye": on_head(join(map(eyeball, SIDES.values()))),
            "skin": neck(),
        },
        "hair": {"hair": hair().moved(HEAD_CENTRE), "cloth": hair_ornaments()},
        "dress": {
            "cloth": join([dress(), *map(sleeve, SIDES)]),
            "skin": join(map(hand, SIDES)),
        },
        "legs": {"socks": join(map(sock, SIDES)), "cloth": join(map(boot, SIDES))},
    }
