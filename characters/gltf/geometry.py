"""One glTF mesh in its own space, with its primitives joined."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.errors import warn
from ..character import Material
from ..mesh_files.limits import check_size
from .accessors import Accessors
from .constants import Json
from .materials import Look, Materials
from .primitives import Primitive, is_surface

MAX_MORPH_TARGETS = 2_000


@dataclass(frozen=True, eq=False)
class MorphTarget:
    """The vertices (R,) that a target moves, and their offsets (R, 3) at weight 1."""

    name: str
    rows: Ints
    offsets: Floats


@dataclass(frozen=True, eq=False)
class Geometry:
    """What a node draws.

    Attributes:
        positions: (V, 3) float32.
        normals: (V, 3) float32, zero where the file has none.
        colors: (V, 3) float32, linear.
        uvs: (V, 2) float32, with each material's transform applied.
        joints: (V, I) into a skin's joints. I is 0 for a rigid mesh.
        weights: (V, I) float32 as stored, NaN for the vertices of a primitive that has none.
        faces: (F, 3) int32.
        runs: Each material with its number of faces, in the order of `faces`.
    """

    positions: Floats
    normals: Floats
    colors: Floats | None
    uvs: Floats | None
    joints: Ints
    weights: Floats
    targets: tuple[MorphTarget, ...]
    faces: Ints
    runs: tuple[tuple[Material, int], ...]


@dataclass(frozen=True, eq=False)
class _Share:
    """The vertices `own` of a primitive, which it supplies to the mesh from row `start` on."""

    primitive: Primitive
    look: Look
    start: int
    own: Ints


def read_geometry(accessors: Accessors, materials: Materials, index: int) -> Geometry | None:
    """The mesh, or None if it draws no triangles."""
    document = accessors.document
    entry = document.entry("meshes", index)
    with document.reading(f"mesh {index}"):
        surfaces = [primitive for primitive in entry["primitives"] if is_surface(primitive)]
        if len(surfaces) < len(entry["primitives"]):
            message = f"{document.path}: the points and lines of mesh {index} are left out."
            warn(message)
        shares = _share_out(accessors, materials, surfaces)
        if not any(len(share.primitive.faces) for share in shares):
            return None
        count = sum(len(share.own) for share in shares)
        positions = _join(shares, count, [s.primitive.attribute("POSITION", 3) for s in shares], 0)
        normals = _join(shares, count, [s.primitive.attribute("NORMAL", 3) for s in shares], 0)
        colors = _join(shares, count, [_colors(share) for share in shares], 1)
        assert positions is not None  # Every surface has them.
        joints, weights = _influences(accessors, shares, count)
        return Geometry(
            positions=positions,
            normals=np.zeros_like(positions) if normals is None else normals,
            colors=None if colors is None else np.clip(colors, 0, 1),
            uvs=_uvs(shares, count),
            joints=joints,
            weights=weights,
            targets=_targets(accessors, shares, _target_names(entry)),
            faces=np.concatenate([share.primitive.faces + share.start for share in shares]),
            runs=tuple((share.look.material, len(share.primitive.faces)) for share in shares),
        )


def _share_out(accessors: Accessors, materials: Materials, entries: list[Json]) -> list[_Share]:
    """Give each vertex to the first primitive that draws it, else to the first that lists it."""
    shares: list[_Share] = []
    blocks: dict[object, tuple[int, np.ndarray]] = {}
    vertices = triangles = 0
    for entry in entries:
        primitive = Primitive(accessors, entry)
        if primitive.source not in blocks:
            accessors.spend(primitive.count)  # Many meshes may name one accessor.
            blocks[primitive.source] = len(shares), np.ones(primitive.count, bool)
            start, vertices = vertices, vertices + primitive.count
        else:
            start = shares[blocks[primitive.source][0]].start
        triangles += len(primitive.faces)
        check_size(accessors.document.path, vertices=vertices, triangles=triangles)
        free, corners = blocks[primitive.source][1], primitive.faces.ravel()
        own = np.unique(corners[free[corners]])
        free[own] = False
        shares.append(_Share(primitive, materials.look(entry.get("material")), start, own))
    for first, free in blocks.values():
        share = shares[first]
        own = np.r_[share.own, np.flatnonzero(free)]
        shares[first] = _Share(share.primitive, share.look, share.start, own)
    return shares


def _join(
    shares: list[_Share], count: int, parts: list[Floats | None], missing: float
) -> Floats | None:
    """One float32 array (count, width) from each primitive's own, if any has one."""
    joined = None
    for share, part in zip(shares, parts, strict=True):
        if part is not None:
            if joined is None:
                joined = np.full((count, part.shape[1]), missing, np.float32)
            joined[share.start + share.own] = part[share.own]
    return joined


def _colors(share: _Share) -> Floats | None:
    colors = share.primitive.attribute("COLOR_0", 3, 4)
    return None if colors is None else colors[:, :3]


def _uvs(shares: list[_Share], count: int) -> Floats | None:
    parts = [share.primitive.attribute(f"TEXCOORD_{share.look.uv_set}", 2) for share in shares]
    uvs = _join(shares, count, parts, 0)
    if uvs is not None:
        for share in shares:
            rows, transform = share.start + share.own, share.look.uv_transform
            uvs[rows] = uvs[rows] @ transform[:, :2].T + transform[:, 2]
        if not np.isfinite(uvs).all():
            raise ValueError("a texture transform makes its UVs infinite")
    return uvs


def _influences(accessors: Accessors, shares: list[_Share], count: int) -> tuple[Ints, Floats]:
    all_sets = [share.primitive.influences() for share in shares]
    shape = (count, 4 * max(map(len, all_sets)))
    accessors.spend(2 * shape[0] * shape[1])
    joints, weights = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
    for share, sets in zip(shares, all_sets, strict=True):
        rows = share.start + share.own
        if not sets:
            weights[rows] = np.nan
        for number, (some_joints, some_weights) in enumerate(sets):
            joints[rows, 4 * number : 4 * number + 4] = some_joints[share.own]
            weights[rows, 4 * number : 4 * number + 4] = some_weights[share.own]
    return joints, weights


def _targets(
    accessors: Accessors, shares: list[_Share], names: list[str]
) -> tuple[MorphTarget, ...]:
    count = max(len(share.primitive.entry.get("targets") or []) for share in shares)
    if count > MAX_MORPH_TARGETS:
        raise accessors.document.too_large(count, "morph targets on a mesh", MAX_MORPH_TARGETS)
    rows: list[list[Ints]] = [[np.zeros(0, np.int32)] for _ in range(count)]
    offsets: list[list[Floats]] = [[np.zeros((0, 3), np.float32)] for _ in range(count)]
    for share in shares:
        for number, stored in enumerate(share.primitive.morph_offsets()):
            if stored is not None:
                accessors.spend(len(share.own))  # Many targets may name one accessor.
                moved = share.own[stored[share.own].any(axis=1)]
                accessors.spend(3 * len(moved))
                rows[number].append((share.start + moved).astype(np.int32))
                offsets[number].append(stored[moved].astype(np.float32))
    names = names + [""] * count
    return tuple(
        MorphTarget(names[number], np.concatenate(rows[number]), np.concatenate(offsets[number]))
        for number in range(count)
    )


def _target_names(mesh: Json) -> list[str]:
    """By convention they are in the `extras` of the mesh or, in VRM 0.x, of its primitives."""
    for owner in (mesh, mesh["primitives"][0]):
        extras = owner.get("extras")
        if isinstance(extras, dict) and isinstance(names := extras.get("targetNames"), list):
            return [name if isinstance(name, str) else "" for name in names]
    return []
