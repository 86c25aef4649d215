"""A simulated volume, frame by frame: its cameras, its reflections and what is moved in it."""

from __future__ import annotations

import numpy as np
from scipy.spatial.transform import Rotation

from ....motion.arrays import Floats
from ..camera import Rig
from ..simulation import film, ring_rig

REFLECTORS = np.array([[1.7, 0.03, -1.2], [-1.9, 0.85, 1.5]])  # A bolt, and a tripod's knob.
STRAYS = 0.005


class Rehearsal:
    """Attributes:
    rig: The cameras as they truly stand.
    """

    def __init__(self, seed: int = 0) -> None:
        self.rig = ring_rig(seed=seed)
        self._rng = np.random.default_rng(seed)

    def see(self, points: Floats) -> list[Floats]:
        """Each camera's blobs (K, 2) of `points` (N, 3) and of the reflectors, in no order."""
        scene = self._rng.permutation(np.concatenate([points, REFLECTORS]))
        [views] = film(self.rig, scene[None], outliers=STRAYS, seed=int(self._rng.integers(2**32)))
        return [view[np.isfinite(view[:, 0])] for view in views]

    def bump(self, name: str, degrees: float = 1.5, metres: float = 0.02) -> None:
        """Turn and shift a camera by so much, in some direction."""
        camera, ways = self.rig[name], self._rng.normal(size=(2, 3))
        axis, shift = ways / np.linalg.norm(ways, axis=1, keepdims=True)
        turn = Rotation.from_rotvec(np.radians(degrees) * axis).as_matrix() @ camera.rotation
        bumped = camera.posed(turn, -turn @ (camera.position + metres * shift))
        self.rig = Rig(bumped if each is camera else each for each in self.rig)
