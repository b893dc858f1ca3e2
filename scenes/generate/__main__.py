"""Run from the repository's root: python3 -m scenes.generate"""

import argparse
from pathlib import Path

from .captured_face import write_captured_face
from .charms import write_charms
from .chimes import write_chimes
from .cloth_maps import cloth_maps
from .doll import doll
from .eye_maps import eye_maps
from .face_maps import face_maps
from .film_set import write_film_set
from .glb import Placed, write_skinned, write_static
from .hair_maps import hair_maps
from .human import write_human
from .kokeshi import write_kokeshi
from .limbs import sock_color
from .paint import write_png
from .plants import reeds, tree
from .rabbit import write_rabbit
from .shapes import ball, box
from .skeleton import BONES
from .street import street
from .street_maps import street_maps
from .vat_clips import write_vat_clips
from .walk import walk

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def generate(folder: Path, assay: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    clip = walk()
    for name, model in doll().items():
        write_skinned(folder / f"{name}.glb", model, BONES, clip)
    props = {
        "street": street(),
        "ball": [Placed({"ball": ball(0.5, 48)})],
        "block": [Placed({"block": box(1)})],
        "tree": [Placed(tree())],
        "reeds": [Placed(reeds())],
    }
    for name, uses in props.items():
        write_static(folder / f"{name}.glb", uses)
    maps = face_maps() | eye_maps() | hair_maps() | cloth_maps() | street_maps()
    for name, image in (maps | {"socks_color": sock_color()}).items():
        write_png(folder / f"{name}.png", image)
    write_rabbit(folder / "rabbit.unity.json")
    write_charms(folder)
    write_vat_clips(folder / "vat", assay)
    write_captured_face(folder / "mask", assay)
    write_kokeshi(folder / "kokeshi")
    write_human(folder / "human", assay)
    write_chimes(folder / "chimes", assay)
    write_film_set(folder / "set", assay)


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the scenes' meshes and textures.")
    parser.add_argument("folder", nargs="?", type=Path, default=ASSETS, help="where to write them")
    parser.add_argument("--assay", type=Path, default="build/bin/assay", help="bakes the clips")
    arguments = parser.parse_args()
    generate(arguments.folder, arguments.assay)


if __name__ == "__main__":
    main()
