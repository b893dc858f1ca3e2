"""Writes binary glTF. Materials are only names, which scene files give a meaning."""

import json
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .maths import Array, Point, floats, length, quaternions
from .mesh import Mesh
from .skeleton import Bones, Clip, offset_of

Json = dict[str, Any]
# One mesh for each material's name.
Model = Mapping[str, Mesh]

COMPONENT_TYPES = {"|u1": 5121, "<u2": 5123, "<u4": 5125, "<f4": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


@dataclass(frozen=True)
class Placed:
    """One use of a model. All the uses of a model share its vertices."""

    model: Model
    position: Point = (0, 0, 0)
    heading: float = 0
    scale: float = 1


class Document:
    def __init__(self, bones: Bones) -> None:
        self.bones = bones
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0}
        self.buffer = bytearray()

    def add(self, kind: str, entry: Json) -> int:
        entries = self.json.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def accessor(self, values: Array, dtype: str = "<f4", normalized: bool = False) -> int:
        # Rounding hides the last bits, in which builds of numpy differ. Adding 0 clears -0.
        data = (np.round(values, 6) + 0).astype(dtype).reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": data.nbytes}
        self.buffer += data.tobytes() + bytes(-data.nbytes % 4)
        entry: Json = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENT_TYPES[dtype],
            "type": ELEMENT_TYPES[data.shape[1]],
            "count": len(data),
        }
        if normalized:
            entry["normalized"] = True
        elif data.shape[1] <= 3:
            entry |= {"min": data.min(axis=0).tolist(), "max": data.max(axis=0).tolist()}
        return self.add("accessors", entry)

    def material(self, name: str) -> int:
        known = [material["name"] for material in self.json.get("materials", [])]
        return known.index(name) if name in known else self.add("materials", {"name": name})

    def primitive(self, material: str, mesh: Mesh, morphs: Sequence[str]) -> Json:
        attributes = {
            "POSITION": self.accessor(mesh.positions),
            "NORMAL": self.accessor(mesh.normals),
            "TEXCOORD_0": self.accessor(mesh.uvs[:, :2]),
        }
        if mesh.uvs.shape[1] == 4:
            attributes["TEXCOORD_1"] = self.accessor(mesh.uvs[:, 2:])
        if (mesh.colors != 1).any():
            attributes["COLOR_0"] = self.accessor(np.round(mesh.colors * 255), "|u1", True)
        if mesh.weights:
            joints, weights = strongest_bones(mesh, self.bones)
            attributes["JOINTS_0"] = self.accessor(joints, "|u1")
            attributes["WEIGHTS_0"] = self.accessor(weights, "|u1", True)
        index_type = "<u2" if len(mesh.positions) < 0xFFFF else "<u4"
        entry: Json = {
            "attributes": attributes,
            "indices": self.accessor(drawn_triangles(mesh).ravel(), index_type),
            "material": self.material(material),
        }
        if morphs:
            offsets = [mesh.morphs.get(name, np.zeros_like(mesh.positions)) for name in morphs]
            entry["targets"] = [{"POSITION": self.accessor(offset)} for offset in offsets]
            for target, name in zip(entry["targets"], morphs, strict=True):
                if name in mesh.morph_normals:
                    target["NORMAL"] = self.accessor(mesh.morph_normals[name])
        return entry

    def mesh(self, model: Model) -> int:
        morphs = sorted({name for mesh in model.values() for name in mesh.morphs})
        entry: Json = {"primitives": [self.primitive(*part, morphs) for part in model.items()]}
        if morphs:
            entry["extras"] = {"targetNames": morphs}
        return self.add("meshes", entry)

    def skin(self) -> int:
        """The bones must be the first nodes, so that a bone's index is its node's."""
        bones = self.bones
        inverse_binds = np.tile(np.eye(4), (len(bones), 1, 1))
        for index, (name, bone) in enumerate(bones.items()):
            node: Json = {"name": name, "translation": offset_of(bone, bones).tolist()}
            if children := [i for i, other in enumerate(bones.values()) if other.parent == name]:
                node["children"] = children
            self.add("nodes", node)
            inverse_binds[index, 3, :3] = -floats(bone.position)
        matrices = self.accessor(inverse_binds)
        joints = list(range(len(bones)))
        return self.add("skins", {"joints": joints, "inverseBindMatrices": matrices})

    def animation(self, clip: Clip) -> None:
        times = self.accessor(clip.times)
        tracks = [
            (list(self.bones).index(name), path, values)
            for path, moved in clip.tracks().items()
            for name, values in moved.items()
        ]
        samplers = [{"input": times, "output": self.accessor(values)} for _, _, values in tracks]
        channels = [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path, _) in enumerate(tracks)
        ]
        self.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})

    def save(self, path: Path, roots: Sequence[int]) -> None:
        self.add("scenes", {"nodes": list(roots)})
        self.add("buffers", {"byteLength": len(self.buffer)})
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def drawn_triangles(mesh: Mesh) -> Array:
    """Leaves out those with no area, as at a pole, unless a morph target opens them."""
    a, b, c = (mesh.positions + sum(mesh.morphs.values()) / 2)[mesh.triangles.T]
    return np.asarray(mesh.triangles[length(np.cross(b - a, c - a)) > 1e-12])


def strongest_bones(mesh: Mesh, bones: Bones) -> tuple[Array, Array]:
    """Four joints for each vertex, and weights that add up to exactly 255."""
    table = np.zeros((len(mesh.positions), max(len(bones), 4)))
    for name, share in mesh.weights.items():
        table[:, list(bones).index(name)] = np.round(share, 6)
    joints = np.argsort(-table, axis=1, kind="stable")[:, :4]
    shares = np.take_along_axis(table, joints, axis=1)
    weights = np.floor(shares / shares.sum(axis=1, keepdims=True) * 255)
    weights[:, 0] += 255 - weights.sum(axis=1)
    return np.where(weights > 0, joints, 0), weights


def write_skinned(path: Path, model: Model, bones: Bones, clip: Clip | None = None) -> None:
    document = Document(bones)
    skin = document.skin()
    if clip:
        document.animation(clip)
    # The parts that morph are a mesh of their own, to spare the others their empty targets.
    groups = [
        {name: mesh for name, mesh in model.items() if bool(mesh.morphs) == morphing}
        for morphing in (False, True)
    ]
    meshes = [document.mesh(group) for group in groups if group]
    nodes = [document.add("nodes", {"mesh": mesh, "skin": skin}) for mesh in meshes]
    document.save(path, [0, *nodes])


def write_static(path: Path, uses: Sequence[Placed]) -> None:
    document = Document({})
    meshes: dict[int, int] = {}
    for use in uses:
        if id(use.model) not in meshes:
            meshes[id(use.model)] = document.mesh(use.model)
        node = {
            "mesh": meshes[id(use.model)],
            "translation": np.round(floats(use.position), 6).tolist(),
            "rotation": np.round(quaternions(floats([(0, use.heading, 0)]))[0], 7).tolist(),
            "scale": [use.scale] * 3,
        }
        document.add("nodes", node)
    document.save(path, range(len(uses)))
