"""The human below the head, meshed and skinned, as one part for each material."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from ....motion.arrays import Floats, Ints
from ...character import Material, Mesh
from ...colors import linear_rgb
from ...rig.parts import Part
from ..clay import Clay
from ..meshing import mesh_clay
from ..shading import ambient_light
from ..skinning import skin_weights
from .sculpture import pieces, trimmings
from .skeleton import ARMATURE, MIRROR, OPPOSITES
from .weights import body_weights, strongest_four, with_fingers

KIT = {
    "shirt": "#22b3ad",
    "shorts": "#3d559f",
    "socks": "#ffc63d",
    "shoes": "#ef5340",
    "soles": "#f8efdf",
    "trim": "#f8efdf",
    "badge": "#ffc63d",
}
_ROUGHNESS = 0.72  # As the creatures' clay.

# Vertices (V, 3), faces (F, 3), light (V, 3) and weights (V, J).
_Patch = tuple[Floats, Ints, Floats, Floats]


def body_parts(skin: tuple[float, float, float]) -> list[Part]:
    """The parts `skin`, in that linear RGB colour, and those of `KIT`.

    Vertex colours hold only the shade in the creases, so a material's colour can be changed freely.
    """
    parts = []
    for part in _uncolored_parts():
        red, green, blue = skin if part.name == "skin" else linear_rgb(KIT[part.name]).tolist()
        material = Material((red, green, blue, 1.0), roughness=_ROUGHNESS)
        parts.append(replace(part, mesh=replace(part.mesh, materials=(material,))))
    return parts


@cache
def _uncolored_parts() -> tuple[Part, ...]:
    sculpted, whole = pieces(), Clay()
    whole.lumps = [lump for piece in sculpted.values() for lump in piece.clay.lumps]
    whole.lumps = [replace(lump, blend=min(lump.blend, 0.015)) for lump in whole.lumps]
    patches: dict[str, list[_Patch]] = defaultdict(list)

    def add(material: str, patch: _Patch, paired: bool) -> None:
        vertices, faces, light, weights = patch
        patches[material].append(patch)
        if paired:
            mirrored = (vertices * MIRROR, faces[:, ::-1], light, weights[:, OPPOSITES])
            patches[material].append(mirrored)

    for name, piece in sculpted.items():
        surface = mesh_clay(piece.clay, cell=piece.cell, vertex_count=piece.vertex_count)
        weights = body_weights(surface.vertices)
        if name == "arm":
            weights = with_fingers(weights, skin_weights(piece.clay, surface, ARMATURE, blur=0.12))
        # Half strength, since limbs leave the shade that they cast in the T-pose.
        light = 0.5 + 0.5 * ambient_light(whole if piece.paired else piece.clay, surface)
        add(piece.material, (surface.vertices, surface.faces, light, weights), piece.paired)
    for material, surface, paired in trimmings(sculpted):
        vertices = surface.vertices
        add(
            material,
            (vertices, surface.faces, np.ones_like(vertices), body_weights(vertices)),
            paired,
        )
    return tuple(_joined(material, group) for material, group in patches.items())


def _joined(name: str, patches: list[_Patch]) -> Part:
    vertices, faces, light, weights = zip(*patches, strict=True)
    firsts = np.cumsum([0, *map(len, vertices[:-1])])
    mesh = Mesh(
        np.concatenate(vertices).astype(np.float32),
        np.concatenate([own + first for own, first in zip(faces, firsts, strict=True)]).astype(
            np.int32
        ),
        colors=np.concatenate(light).astype(np.float32),
    )
    return Part(name, mesh, *strongest_four(np.concatenate(weights)))
