"""A rig's performance."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...capture import write_motion
from ...characters.rig import Rig, RigPose, performance_clip, performance_glb
from ...motion.arrays import Floats, Ints
from ..rig_shape import pose_at
from .performance import Performance, Progress


@dataclass(frozen=True, eq=False)
class RigPerformance(Performance):
    """Attributes:
    poses: (T,), with the global motion in them.
    """

    rig: Rig
    poses: RigPose
    metres_per_unit: float = 1.0

    @property
    def faces(self) -> Ints:
        return self.rig.mesh.faces

    def vertices(self, frame: int) -> Floats:
        placed = self.rig.skin(pose_at(self.poses, frame))
        return (placed - self.translation[frame]).astype(np.float32)

    def _encode_glb(self, progress: Progress) -> bytes:
        return performance_glb(self.rig, self.poses, self.rate)

    def _write_bvh(self, path: Path) -> None:
        scale = self.metres_per_unit
        write_motion(performance_clip(self.rig, self.poses, self.rate, metres_per_unit=scale), path)
