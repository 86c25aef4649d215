"""A floor for a rig that has none, as after calibrating with a board held in the air."""

from __future__ import annotations

import numpy as np
from scipy.spatial.transform import Rotation

from ....motion.arrays import Floats

SHOULDERS, ANKLES, FEET = [11, 12], [27, 28], slice(27, 33)
POSES = 30  # The floor is settled after so many whole bodies.
SOLE_M = 0.02


class Standing:
    """Takes the performer's first poses for standing upright at the origin, facing +Z."""

    def __init__(self) -> None:
        self._poses: list[Floats] = []
        self._turn, self._shift = np.eye(3), np.zeros(3)

    def step(self, points: Floats) -> Floats:
        """Landmarks (33, 3) in the rig's world, as they are over the floor."""
        if len(self._poses) < POSES and np.isfinite(points[SHOULDERS + ANKLES]).all():
            self._poses.append(points)
            poses = np.array(self._poses)
            shoulders, ankles = poses[:, SHOULDERS].mean(axis=0), poses[:, ANKLES].mean(axis=(0, 1))
            up_and_left = [shoulders.mean(axis=0) - ankles, shoulders[0] - shoulders[1]]
            turn = Rotation.align_vectors([[0, 1, 0], [1, 0, 0]], up_and_left, [np.inf, 1])[0]
            self._turn = turn.as_matrix()
            self._shift = -self._turn @ ankles
            lowest = np.nanmin(poses[:, FEET] @ self._turn[1], axis=1)
            self._shift[1] = SOLE_M - np.median(lowest)
        return points @ self._turn.T + self._shift
