"""A performer in place of some groups of a graph."""

from __future__ import annotations

import numpy as np
from scipy.ndimage import minimum_filter1d

from ...motion import BunrakuError, Frame, Joints
from ...motion.arrays import Floats
from ...motion.chaining.conforming import yaw_of, yawed
from ...motion.human.reader import HumanReader
from ...motion.roles import ROLE_INDEX
from ...motion.rotations import inverse, multiply, slerp
from .body import Body
from .kinematics import world_poses

_FOLLOWING_S, _ARRIVING_S, _HEADING_S = 0.03, 0.5, 0.15
_LEAD_S = 0.6  # A node that is chosen now ends about so much later.
_PASSAGE, _EXACTNESS = 40, 0.25  # In tenths of a second, and the share of the very pose.
_MEMORY = 0.6  # How much the poses before count beside the newest.
_KINSHIP = 200.0  # What a metre of difference from the performer's pose costs a node.


class Performer:
    """Writes a person's frames, whatever their source, into a body's live pose and place.

    Attributes:
        rotations: (1, J, 4), with `translations` and `turns` as `Material` has them.
    """

    def __init__(self, body: Body) -> None:
        self._body, material = body, body.graph.material
        anatomy, skeleton = material.dancers[0], material.samples[0].skeleton
        self.rotations, self.translations = material.rotations[:1], material.translations[:1].copy()
        self.turns = material.turns[:1]
        own = HumanReader().read(
            Frame(0.0, material.points[0], skeleton.names, joints=Joints(skeleton, self.turns[0]))
        )
        if own is None or "hips" not in anatomy.roles:
            raise BunrakuError(
                "A performer can take part only in a graph of a human skeleton. "
                "Build it from BVH or AMC clips of a person."
            )
        # A joint without a role turns with the one above it.
        roles, self._roles = {at: ROLE_INDEX[r] for r, at in anatomy.roles.items()}, []
        for joint, parent in enumerate(skeleton.parents):
            self._roles.append(roles.get(joint, self._roles[parent] if parent >= 0 else 0))
        self._rest = multiply(inverse(own.turns[self._roles]), self.turns[0])
        self._parts = [part for at, part in enumerate(body.tape.parts) if at not in body.played]
        self._feet = [at for foot in material.feet for at in foot] or [0]
        self._floor = np.median(material.points[:, self._feet, 1].min(axis=1))
        self._frames = np.arange(0, len(material), max(round(0.1 * material.rate), 1))
        self._joints = np.concatenate([part.joints[~part.sockets] for part in self._parts])
        self._shapes = self._shape(material.points[self._frames])
        self._apart = np.zeros(len(self._frames))
        self._reader, self._wanted, self._seen = HumanReader(), None, 0
        self._origin: Floats | None = None
        self._yaw, self._points = 0.0, material.points[:1]

    def follow(self, frame: Frame | None) -> None:
        """Go one frame towards the performer, who is held while `frame` is None or shows no one."""
        self._wanted = pose = (frame and self._reader.read(frame)) or self._wanted
        if pose is None:
            return
        body, material = self._body, self._body.graph.material
        self._seen += 1
        share = min(1 / (_FOLLOWING_S * material.rate), 1.0)
        share *= min(self._seen / (_ARRIVING_S * material.rate), 1.0) ** 2
        yaw = float(yaw_of(pose.turns[0]))
        if self._origin is None:  # Where the performer first stands is where the body is.
            self._origin, self._yaw = np.r_[pose.hips[::2], yaw, body.places[0, :3]], yaw
        turned = (yaw - self._yaw + np.pi) % (2 * np.pi) - np.pi
        self._yaw += turned * min(1 / (_HEADING_S * material.rate), 1.0)
        wanted = multiply(yawed(-self._yaw), multiply(pose.turns[self._roles], self._rest))
        self.turns = slerp(self.turns, wanted[None], share)
        self.turns /= np.linalg.norm(self.turns, axis=2, keepdims=True)
        below = material.parents >= 0
        self.rotations = self.turns.copy()
        self.rotations[:, below] = multiply(
            inverse(self.turns[:, material.parents[below]]), self.turns[:, below]
        )
        self._points = world_poses(material.parents, self.rotations, self.translations)[0]
        self.translations[0, 0, 1] += share * (self._floor - self._points[0, self._feet, 1].min())
        assert body.live is not None
        for part in self._parts:
            posed = world_poses(part.parents, *part.local(self, np.zeros(1, int)))
            body.live[0][:, part.columns], body.live[1][:, part.columns] = posed
        if 0 not in body.played:
            assert self._origin is not None
            x, z, first_yaw, *start = self._origin
            way = complex(pose.hips[2] - z, pose.hips[0] - x) * np.exp(1j * (start[2] - first_yaw))
            spot = np.array([start[0] + way.imag, start[1] + way.real])
            body.places[:, :2] += share * (spot - body.places[0, :2])
            body.places[:, 2] = start[2] + self._yaw - first_yaw

    def inspire(self, body: Body, frames: int) -> None:
        """Make a body of the same clips like the nodes that were captured with such motion.

        Args:
            frames: Since the last time.
        """
        if self._wanted is None:
            return
        apart = np.sqrt(((self._shapes - self._shape(self._points)) ** 2).sum(axis=2).mean(axis=1))
        before = np.interp(self._frames - frames, self._frames, self._apart)
        self._apart = apart = apart + _MEMORY * (before - apart)
        # The performer goes on, so what follows in the clip is nearly as good as the pose itself.
        now = np.interp(self._frames - _LEAD_S * body.graph.rate, self._frames, apart)
        passage = minimum_filter1d(apart, _PASSAGE, mode="nearest", origin=_PASSAGE // 4)
        apart = passage + _EXACTNESS * (now - passage)
        for group in body.played:
            network = body.tape.networks[group]
            own = np.interp(network.stop - 1, self._frames, apart)
            body.choosers[group].like(-_KINSHIP * (own - own.min()))

    def _shape(self, points: Floats) -> Floats:
        return points[:, self._joints] - points[:, self._joints[:1]]
