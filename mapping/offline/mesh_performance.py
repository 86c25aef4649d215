"""A mesh's performance, and how it becomes a glTF animation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...characters.gltf.writer import MorphPerformance, encode_glb
from ...characters.normals import vertex_normals
from ...characters.shape.space import PLACEMENT, place
from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ..latent import spread_out
from ..mesh_repertoire import MeshRepertoire
from ..vertex_basis import SAMPLE_FLOATS, principal_shapes
from .performance import Performance, Progress

MAX_MORPH_TARGETS = 64
MORPH_TOLERANCE = 3e-4  # RMS, of the diagonal.
MORPH_SAMPLES = 400


@dataclass(frozen=True, eq=False)
class MeshPerformance(Performance):
    """Attributes:
    latents: (T, K).
    """

    repertoire: MeshRepertoire
    latents: Floats

    @property
    def faces(self) -> Ints:
        return self.repertoire.mesh.faces

    def vertices(self, frame: int) -> Floats:
        return self.repertoire.vertices(self.latents[frame])

    def _encode_glb(self, progress: Progress) -> bytes:
        return _encode_morphs(self, progress)

    def _write_bvh(self, path: Path) -> None:
        raise BunrakuError(f"{path}: a mesh has no joints. Teach it --as rig, or use .glb.")


def _encode_morphs(performance: MeshPerformance, progress: Progress) -> bytes:
    """The performance's own principal shapes become morph targets, on a node that travels."""
    repertoire = performance.repertoire
    mesh, weld = repertoire.mesh, repertoire.weld

    def solved(latents: Iterable[Floats]) -> Iterator[tuple[Floats, Floats]]:
        for vector in map(repertoire.volume.vector, latents):
            yield repertoire.space.local_vertices(vector), vector[-PLACEMENT:]

    count = int(np.clip(SAMPLE_FLOATS // mesh.vertices.size, 2 * MAX_MORPH_TARGETS, MORPH_SAMPLES))
    samples = performance.latents[spread_out(performance.latents, count)]
    shapes = np.array([local for local, _ in solved(samples)])
    normals = np.array([vertex_normals(s[weld], mesh.faces, mesh.normal_groups) for s in shapes])
    tolerance = MORPH_TOLERANCE * repertoire.space.surface.size
    mean, rows, mixes = principal_shapes(
        shapes.reshape(len(shapes), -1), tolerance, MAX_MORPH_TARGETS
    )
    ranges = np.abs(mixes).max(axis=0)
    moving = ranges > tolerance
    rows, mixes, ranges = rows[moving], mixes[:, moving] / ranges[moving], ranges[moving]
    normal_targets = np.tensordot(np.linalg.pinv(mixes).astype(np.float32), normals, 1)

    weights, rotations, shifts = [], [], []
    frames = progress(range(len(performance.latents)))
    for local, placement in solved(performance.latents[frame] for frame in frames):
        _, rotation, shift = place(local, placement)
        weights.append(rows @ (local.ravel() - mean) / ranges)
        rotations.append(rotation)
        shifts.append(shift)
    morphs = MorphPerformance(
        rate=performance.rate,
        targets=(rows * ranges[:, None]).reshape(len(rows), len(mean) // 3, 3)[:, weld],
        normal_targets=normal_targets,
        weights=np.array(weights),
        translation=np.array(shifts) + performance.translation,
        rotation=np.array(rotations),
    )
    posed = replace(mesh, vertices=mean.reshape(-1, 3)[weld])
    return encode_glb(posed, name=repertoire.name, performance=morphs)
