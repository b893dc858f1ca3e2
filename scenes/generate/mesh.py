"""Triangle meshes, and the grid from which all of them are made."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, floats, rotation, steps, unit, vectors


@dataclass(frozen=True)
class Mesh:
    positions: Array
    normals: Array
    uvs: Array
    colors: Array
    triangles: Array
    # For each bone's name, its share of each vertex.
    weights: Mapping[str, Array] = field(default_factory=dict)
    # For each morph target's name, how far it moves each vertex.
    morphs: Mapping[str, Array] = field(default_factory=dict)
    # The same for its normals. Only `shaded_morphs` fills it in, so that comes last.
    morph_normals: Mapping[str, Array] = field(default_factory=dict)

    def transformed(self, matrix: Array) -> Mesh:
        return replace(
            self,
            positions=self.positions @ matrix.T,
            normals=unit(self.normals @ np.linalg.inv(matrix)),
            triangles=self.triangles[:, :: -1 if np.linalg.det(matrix) < 0 else 1],
            morphs={name: offsets @ matrix.T for name, offsets in self.morphs.items()},
        )

    def moved(self, offset: ArrayLike) -> Mesh:
        return replace(self, positions=self.positions + floats(offset))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return self.transformed(rotation(x, y, z))

    def scaled(self, factors: ArrayLike) -> Mesh:
        return self.transformed(np.eye(3) * floats(factors))

    def on_side(self, side: int) -> Mesh:
        """Itself for +1, and its mirror image in x for -1."""
        return self.scaled((side, 1, 1))

    def mapped(self, uvs: ArrayLike) -> Mesh:
        return replace(self, uvs=self._per_vertex(uvs, 2))

    def facing(self, normals: ArrayLike) -> Mesh:
        return replace(self, normals=unit(self._per_vertex(normals, 3)))

    def tinted(self, color: ArrayLike) -> Mesh:
        return replace(self, colors=vectors(*self._per_vertex(color, 3).T, 1))

    def controlled(self, value: ArrayLike = 1, outline: ArrayLike = 1) -> Mesh:
        """Vertex colours as controls: red is the material's vertex value, alpha the outline."""
        colors = vectors(np.ravel(floats(value)), 1, 1, np.ravel(floats(outline)))
        return replace(self, colors=self._per_vertex(colors, 4))

    def bound(self, weights: str | Mapping[str, Array]) -> Mesh:
        """Skinned by these weights, or rigidly to the bone of this name."""
        if isinstance(weights, str):
            weights = {weights: np.ones(len(self.positions))}
        return replace(self, weights=weights)

    def morphed(self, **offsets: Array) -> Mesh:
        return replace(self, morphs={**self.morphs, **offsets})

    def displaced(self, offsets: Array) -> Mesh:
        positions = self.positions + offsets
        return replace(self, positions=positions, normals=smooth_normals(positions, self.triangles))

    def shaded_morphs(self) -> Mesh:
        rest = smooth_normals(self.positions, self.triangles)
        turns = {name: self.displaced(move).normals - rest for name, move in self.morphs.items()}
        return replace(self, morph_normals=turns)

    def _per_vertex(self, values: ArrayLike, width: int) -> Array:
        return np.broadcast_to(floats(values).reshape(-1, width), (len(self.positions), width))


def smooth_normals(positions: Array, triangles: Array) -> Array:
    """Vertices in one place share a normal, so that outlines stay closed at seams and tips."""
    _, place = np.unique(np.round(positions * 1e6).astype(int), axis=0, return_inverse=True)
    place = place.ravel()
    a, b, c = positions[triangles.T]
    sums = np.zeros_like(positions)
    for corner in triangles.T:
        np.add.at(sums, place[corner], np.cross(b - a, c - a))
    return unit(sums[place] + (0, 1e-18, 0))


def grid(points: Array) -> Mesh:
    """A sheet whose rows run down and whose columns run right, as seen from its front."""
    rows, columns, _ = points.shape
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    positions = points.reshape(-1, 3)
    uvs = vectors(steps(columns), steps(rows)[:, None]).reshape(-1, 2)
    normals = smooth_normals(positions, triangles)
    return Mesh(positions, normals, uvs, np.ones((len(positions), 4)), triangles)


def join(parts: Iterable[Mesh]) -> Mesh:
    meshes = list(parts)
    counts = [len(mesh.positions) for mesh in meshes]
    starts = np.cumsum([0, *counts])

    def gather(tables: list[Mapping[str, Array]], shape: tuple[int, ...]) -> dict[str, Array]:
        return {
            name: np.concatenate(
                [table.get(name, np.zeros((counts[i], *shape))) for i, table in enumerate(tables)]
            )
            for name in sorted({name for table in tables for name in table})
        }

    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        np.concatenate([mesh.colors for mesh in meshes]),
        np.concatenate([mesh.triangles + starts[i] for i, mesh in enumerate(meshes)]),
        gather([mesh.weights for mesh in meshes], ()),
        gather([mesh.morphs for mesh in meshes], (3,)),
    )


def both_sides(mesh: Mesh) -> Mesh:
    return join([mesh, mesh.on_side(-1)])
