"""Wavefront OBJ. The mesh's vertices are exactly the file's `v` lines, in order."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.errors import warn
from ..character import Material, Mesh
from ..colors import linear_colors
from ..normals import find_normal_groups
from .limits import MAX_COORDINATE, checked_coordinates
from .mtl import read_materials
from .obj_statements import ObjStatements
from .polygons import triangulate

SAME_UV = 1e-3  # About one pixel of a common texture.


class ObjFile:
    """One pose. Its faces and materials are parsed only if its mesh is asked for.

    Attributes:
        vertices: (V, 3) float32.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._statements = ObjStatements(path)
        self._vertex_rows = self._statements.numbers("v", 3)
        self.vertices = checked_coordinates(path, self._vertex_rows[:, :3])
        self._statements.warn_if_cut_off()

    def polygons(self) -> tuple[Ints, Ints]:
        """The vertex at each corner (C,), and the polygons' sizes (P,)."""
        corners, sizes = self._statements.polygons()
        return corners[:, 0], sizes

    def repeats_faces_of(self, other: object) -> bool:
        """Whether the two files spell their faces alike, which saves parsing them."""
        return (
            isinstance(other, ObjFile)
            and self._statements.rows["f"].texts == other._statements.rows["f"].texts
        )

    def mesh(self) -> Mesh:
        """The mesh with its colours, UVs and materials."""
        corners, sizes = self._statements.polygons()
        if not len(sizes):
            raise BunrakuError(
                f"{self.path}: it has vertices but no faces. "
                "It is a point cloud or cut off: export the whole mesh."
            )
        self._warn_of_loose_vertices(corners[:, 0])
        materials, polygon_materials = self._materials()
        uvs, uv_errors = self._per_vertex("vt", corners[:, 0], corners[:, 1], width=2)
        if uvs is not None:
            uvs[:, 1] = 1 - uvs[:, 1]
        torn = np.unique(np.repeat(polygon_materials, sizes)[uv_errors > SAME_UV])
        normals, _ = self._per_vertex("vn", corners[:, 0], corners[:, 2], width=3)
        triangles = triangulate(self.vertices, corners[:, 0], sizes)
        return Mesh(
            vertices=self.vertices,
            faces=corners[triangles, 0].astype(np.int32),
            normal_groups=None if normals is None else find_normal_groups(self.vertices, normals),
            colors=self._colors(),
            uvs=uvs,
            materials=self._without_torn_textures(materials, set(torn.tolist())),
            face_materials=np.repeat(polygon_materials, sizes - 2).astype(np.int32),
        )

    def _warn_of_loose_vertices(self, used: Ints) -> None:
        if loose := np.count_nonzero(np.bincount(used, minlength=len(self.vertices)) == 0):
            message = (
                f"{self.path}: {loose:,} of its {len(self.vertices):,} vertices belong to no face. "
                "Check that it is not cut off."
            )
            warn(message)

    def _colors(self) -> Floats | None:
        written = self._vertex_rows[:, 3:6]
        colored = np.isfinite(written).sum(axis=1) == 3
        if not colored.any():
            return None
        colors = np.ones_like(self.vertices)
        colors[colored] = linear_colors(written[colored])
        return colors

    def _per_vertex(
        self, keyword: str, vertex: Ints, row: Ints, *, width: int
    ) -> tuple[Floats | None, Floats]:
        """One value a vertex (V, width), and how far each corner's own value is from it (C,)."""
        given, errors = row >= 0, np.full(len(row), np.inf)
        if not given.any():
            return None, errors
        table = np.pad(self._statements.numbers(keyword, 1), ((0, 0), (0, width)))[:, :width]
        table = np.where(np.abs(table) <= MAX_COORDINATE, table, 0)
        values = np.zeros((len(self.vertices), width), np.float32)
        values[vertex[given]] = table[row[given]]
        errors[given] = np.abs(values[vertex[given]] - table[row[given]]).max(axis=1)
        return values, errors

    def _materials(self) -> tuple[list[Material], Ints]:
        """The distinct materials in use, and which of them each polygon has (P,)."""
        rows = self._statements.rows
        names = ["", *(text.strip() for text in rows["usemtl"].texts)]
        runs = np.searchsorted(rows["usemtl"].lines, rows["f"].lines)
        used_runs, polygon_runs = np.unique(runs, return_inverse=True)
        libraries = [text.strip() for text in rows["mtllib"].texts]
        found = read_materials(self.path, libraries, [names[run] for run in used_runs])
        numbers = {material: number for number, material in enumerate(dict.fromkeys(found))}
        return list(numbers), np.array([numbers[material] for material in found])[polygon_runs]

    def _without_torn_textures(
        self, materials: list[Material], torn: set[int]
    ) -> tuple[Material, ...]:
        if any(materials[index].texture for index in torn):
            message = (
                f"{self.path}: a texture is left out, as its vertices have several UVs or none. "
                "Split the mesh along its UV seams, or use GLB."
            )
            warn(message)
        return tuple(
            replace(material, texture=None) if index in torn else material
            for index, material in enumerate(materials)
        )
