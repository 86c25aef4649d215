"""Cloth that follows a character through its poses."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..characters.cloth import Garment
from ..motion.arrays import Floats
from ..motion.filters import USUAL_STEP_S
from ..motion.rotations import to_matrix
from .avatars.avatar import Avatar
from .avatars.player import AvatarPlayer
from .mesh_repertoire import MeshRepertoire
from .posing import Idler, Pose
from .puppet import Puppet
from .retarget import Humanoid
from .rig_repertoire import RigRepertoire
from .rig_shape import RigShape


@dataclass(frozen=True, eq=False)
class Drape:
    """The `grid` (R, K, 3) and the `rods` (N, 2, 3), without the wearer's travel."""

    kind: str
    grid: Floats
    rods: Floats


class Dresser:
    def __init__(self, kind: str, wearer: Puppet | Avatar) -> None:
        self._kind = kind
        model = wearer if isinstance(wearer, Avatar) else wearer.repertoire
        self._floor = wearer.floor
        if isinstance(model, MeshRepertoire):
            basis, rest = model.basis, model.space.surface.rest
            self._garment = Garment.on_mesh(kind, rest)
            self._mean = basis.mean[self._garment.vertices]
            self._rows = basis.rows[:, self._garment.vertices] * basis.steps[:, None, None]
        else:
            assert isinstance(model, Avatar | RigRepertoire)
            body = model.body if isinstance(model, Avatar) else None
            self._rig = model.rig
            self._garment = Garment.on_rig(
                kind, model.rig, body.roles if isinstance(body, Humanoid) else {}
            )
        actor = AvatarPlayer(wearer) if isinstance(wearer, Avatar) else Idler(wearer.repertoire)
        for _ in range(2):  # This compiles the kernels, if they are not yet.
            self.step(actor.coast(USUAL_STEP_S), USUAL_STEP_S)

    def step(self, pose: Pose, dt: float) -> Drape:
        shape, travel = pose.shape, np.array([pose.travel[0], 0, pose.travel[1]])
        if isinstance(shape, RigShape):
            placed = self._rig.world(shape.pose)
            placed[:, :3, 3] += shape.shift + travel
        else:
            local = self._mean + np.tensordot(shape.coefficients, self._rows, 1)
            placed = local @ to_matrix(shape.rotation).T + shape.shift + travel
        grid = self._garment.step(dt, placed, floor=self._floor)
        return Drape(self._kind, grid - travel, self._garment.rods - travel)
