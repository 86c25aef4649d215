"""PLY meshes, with vertex colours, normals and UVs."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ..character import Material, Mesh
from ..colors import linear_colors
from ..normals import find_normal_groups
from .limits import MAX_COORDINATE, check_size, checked_coordinates
from .pictures import read_texture
from .ply_elements import Element, damaged, read_elements
from .polygons import triangulate

_COLOR_NAMES = ("red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b")
_UV_NAMES = ("s t", "u v", "texture_u texture_v", "texture_s texture_t")
_WHITE_BY_TYPE = {"B": 255.0, "H": 65535.0}


class PlyFile:
    """One pose.

    Attributes:
        vertices: (V, 3) float32.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        elements, self._comments = read_elements(path)
        self._vertex = elements.get("vertex", Element(0))
        self._face = elements.get("face", Element(0))
        positions = self._table("x y z")
        if positions is None or not len(positions):
            raise BunrakuError(f"{path}: it has no vertices with x, y and z. Export a mesh.")
        self.vertices = checked_coordinates(path, positions)

    def polygons(self) -> tuple[Ints, Ints]:
        """The vertex at each corner (C,), and the polygons' sizes (P,)."""
        column = self._face.columns.get("vertex_indices") or self._face.columns.get("vertex_index")
        if column is None:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        if (column.sizes < 3).any():
            raise damaged(self.path, f"face {column.sizes.argmin()} has fewer than 3 corners")
        check_size(self.path, triangles=int((column.sizes - 2).sum()))
        corners, count = column.values, len(self.vertices)
        if not ((corners >= 0) & (corners < count)).all() or (corners % 1).any():
            raise damaged(self.path, f"a face names a vertex outside 0 to {count - 1}")
        return corners.astype(np.int64), column.sizes

    def mesh(self) -> Mesh:
        """The mesh with its colours, UVs and texture."""
        corners, sizes = self.polygons()
        if not len(sizes):
            raise BunrakuError(
                f"{self.path}: it has vertices but no faces. Turn the point cloud into a mesh."
            )
        normals, uvs = self._attribute("nx ny nz"), self._attribute(*_UV_NAMES)
        if uvs is not None:
            uvs[:, 1] = 1 - uvs[:, 1]
        return Mesh(
            vertices=self.vertices,
            faces=corners[triangulate(self.vertices, corners, sizes)].astype(np.int32),
            normal_groups=None if normals is None else find_normal_groups(self.vertices, normals),
            colors=self._colors(),
            uvs=uvs,
            materials=(Material(texture=None if uvs is None else self._texture()),),
        )

    def _table(self, names: str) -> Floats | None:
        """The named vertex properties side by side, if the file has them all."""
        columns = [self._vertex.columns.get(name) for name in names.split()]
        found = [column.values for column in columns if column and not column.size_kind]
        if len(found) < len(columns):
            return None
        with np.errstate(invalid="ignore"):  # Damage can spell a signalling NaN.
            return np.column_stack(found).astype(np.float64)

    def _attribute(self, *spellings: str) -> Floats | None:
        for names in spellings:
            if (table := self._table(names)) is not None:
                return np.where(np.abs(table) <= MAX_COORDINATE, table, 0).astype(np.float32)
        return None

    def _colors(self) -> Floats | None:
        for names in _COLOR_NAMES:
            if (table := self._table(names)) is not None:
                kind = self._vertex.columns[names.split()[0]].kind
                return linear_colors(table, _WHITE_BY_TYPE.get(kind))
        return None

    def _texture(self) -> bytes | None:
        for comment in self._comments:
            keyword, _, link = comment.partition(" ")
            if keyword.lower() == "texturefile":
                return read_texture(self.path, link.strip())
        return None
