"""Clay, details and moves put together as a `Character`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ...motion.arrays import Floats, Ints
from ..character import Animation, Character, Material, Mesh
from ..colors import linear_rgb
from .clay import Clay
from .details import Detail
from .meshing import Surface, mesh_clay
from .posing import Armature, Poses
from .shading import airbrushed, ambient_light
from .skinning import skin_weights, skinned

MATERIALS = (Material(roughness=0.72), Material(roughness=0.22))  # Clay, then gloss.


@dataclass(frozen=True)
class Move:
    """An animation whose last frame is one frame before it repeats.

    Attributes:
        perform: Bends poses that are at rest to those of phases (N,), 0 to 1.
    """

    name: str
    frames: int
    perform: Callable[[Poses, Floats], None]


@dataclass(frozen=True, eq=False)
class Figure:
    """All that defines one member of the cast.

    Attributes:
        cell: Metres between samples of the clay. Its thinnest part should span two.
        skin_vertices: The size of the skin's mesh, before details and colour seams add theirs.
    """

    name: str
    armature: Armature
    clay: Clay
    details: Sequence[Detail]
    moves: Sequence[Move]
    cell: float
    skin_vertices: int

    def to_character(self) -> Character:
        """Mesh it now, and leave its animations to be baked when they are asked for."""
        skin = mesh_clay(self.clay, cell=self.cell, vertex_count=self.skin_vertices)
        mesh, welded = self._mesh(skin)
        weights = cache(lambda: self._weights(skin)[welded].astype(np.float32))

        def bake(move: Move, frames: Ints) -> Floats:
            poses = Poses(self.armature, move.frames)
            move.perform(poses, np.arange(move.frames) / move.frames)
            return skinned(mesh.vertices, weights(), poses.T_world_rest[frames])

        animations = (Animation(move.name, move.frames, partial(bake, move)) for move in self.moves)
        return Character(self.name, mesh, tuple(animations))

    def _mesh(self, skin: Surface) -> tuple[Mesh, Ints]:
        """The mesh, split where colours meet, and each vertex's number (V,) before the split."""
        vertices, faces, colors, welded, materials = [], [], [], [], []
        pieces = [(skin, False), *((detail.surface, detail.glossy) for detail in self.details)]
        first_welded = 0
        for surface, glossy in pieces:
            sources, color_indices, split_faces = _split_by_color(surface)
            points = surface.vertices[sources]
            if surface is skin:
                light = ambient_light(self.clay, skin)[sources]
                colors.append(airbrushed(self.clay, points, color_indices) * light)
            else:
                colors.append(np.array([linear_rgb(c) for c in surface.palette])[color_indices])
            faces.append(split_faces + sum(map(len, vertices)))
            vertices.append(points)
            welded.append(sources + first_welded)
            materials.append(np.full(len(split_faces), glossy))
            first_welded += len(surface.vertices)

        groups = np.concatenate(welded).astype(np.int32)
        mesh = Mesh(
            vertices=np.concatenate(vertices).astype(np.float32),
            faces=np.concatenate(faces).astype(np.int32),
            normal_groups=groups,
            colors=np.concatenate(colors).astype(np.float32),
            materials=MATERIALS,
            face_materials=np.concatenate(materials).astype(np.int32),
        )
        return mesh, groups

    def _weights(self, skin: Surface) -> Floats:
        """(V, J) for the skin and then each detail, before the split."""
        weights = [skin_weights(self.clay, skin, self.armature)]
        for detail in self.details:
            rigid = np.zeros((len(detail.surface.vertices), len(self.armature.index)))
            rigid[:, self.armature.index[detail.joint]] = 1
            weights.append(rigid)
        return np.concatenate(weights)


def _split_by_color(surface: Surface) -> tuple[Ints, Ints, Ints]:
    """Gives each colour its own copy of a vertex: their sources (V,), colours (V,) and faces."""
    keys = surface.faces * len(surface.palette) + surface.face_colors[:, None]
    unique, faces = np.unique(keys.ravel(), return_inverse=True)
    sources, color_indices = np.divmod(unique, len(surface.palette))
    return sources, color_indices, faces.reshape(-1, 3)
