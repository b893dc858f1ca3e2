"""Writes a .unity.json file as an exporter would: in Unity's axes, with hashes for names."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .glb import Json, drawn_triangles, strongest_bones
from .maths import Array, floats, length
from .mesh import Mesh
from .skeleton import Bones, Clip, offset_of

MIRROR = (-1, 1, 1)
# Each of a clip's tracks: Unity's name for it, and what its axes do to the values.
PROPERTIES = {
    "translation": ("position", MIRROR),
    "rotation": ("rotation", (1, -1, -1, 1)),
    "scale": ("scale", (1, 1, 1)),
}


def flat(values: ArrayLike, digits: int = 4) -> list[float]:
    numbers = np.round(floats(values), digits).ravel().tolist()
    return [int(number) if number.is_integer() else number for number in numbers]


def hash_of(name: str, bones: Bones) -> int:
    """Of the bone's path below the root."""
    path: list[str] = []
    while parent := bones[name].parent:
        path.insert(0, name)
        name = parent
    return zlib.crc32("/".join(path).encode())


def skin_entry(mesh: Mesh, bones: Bones) -> Json:
    joints, weights = strongest_bones(mesh, bones)
    binds = np.tile(np.eye(4), (len(bones), 1, 1))
    binds[:, :3, 3] = -floats([bone.position for bone in bones.values()]) * MIRROR
    return {
        "bones": [hash_of(name, bones) for name in bones],
        "bind_poses": flat(binds),
        "indices": flat(joints[:, :2]),
        "weights": flat(weights[:, :2] / weights[:, :2].sum(axis=1, keepdims=True), 2),
    }


def shape_entry(mesh: Mesh, name: str) -> Json:
    moves, turns = mesh.morphs[name], mesh.morph_normals[name]
    moved = np.flatnonzero((length(moves) > 1e-4) | (length(turns) > 1e-2))
    return {
        "name": name,
        "indices": moved.tolist(),
        "positions": flat(moves[moved] * MIRROR),
        "normals": flat(turns[moved] * MIRROR, 2),
    }


def mesh_entry(bone: str, mesh: Mesh, bones: Bones) -> Json:
    """Without weights it is a static mesh that the bone carries."""
    origin = (0, 0, 0) if mesh.weights else bones[bone].position
    entry = {
        "bone": hash_of(bone, bones),
        "vertex_count": len(mesh.positions),
        "positions": flat((mesh.positions - origin) * MIRROR),
        "normals": flat(mesh.normals * MIRROR, 2),
        "colors": flat(mesh.colors[:, :3], 2),
        "submeshes": [{"material": "fur", "indices": flat(drawn_triangles(mesh)[:, ::-1])}],
        "blend_shapes": [shape_entry(mesh, name) for name in mesh.morphs],
    }
    return entry | ({"skin": skin_entry(mesh, bones)} if mesh.weights else {})


def clip_entry(clip: Clip, shapes: Mapping[tuple[str, str], Array], bones: Bones) -> Json:
    def track(bone: str, kind: str, values: Array) -> Json:
        keys = {"times": flat(clip.times), "values": flat(values, 5)}
        return {"path": hash_of(bone, bones), "property": kind} | keys

    tracks = [
        track(bone, PROPERTIES[kind][0], values * PROPERTIES[kind][1])
        for kind, moved in clip.tracks().items()
        for bone, values in moved.items()
    ]
    tracks += [
        track(bone, "blend_shape", 100 * weights) | {"shape": zlib.crc32(shape.encode())}
        for (bone, shape), weights in shapes.items()
    ]
    return {"name": clip.name, "tracks": tracks}


def write_unity(path: Path, meshes: Mapping[str, Mesh], bones: Bones, clip: Json) -> None:
    """There is one mesh for each bone's name in `meshes`."""
    nodes = [
        {
            "name": name,
            "parent": list(bones).index(bone.parent) if bone.parent else -1,
            "position": flat(offset_of(bone, bones) * MIRROR),
        }
        for name, bone in bones.items()
    ]
    entries = [mesh_entry(bone, mesh, bones) for bone, mesh in meshes.items()]
    asset = {"version": 1, "axes": "unity", "bones": nodes, "clips": [clip], "meshes": entries}
    path.write_text(json.dumps(asset, separators=(",", ":")) + "\n")
