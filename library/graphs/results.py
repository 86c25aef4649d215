"""What playing gives: one frame of a dancer, or many as a clip or a take."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from ...motion import Clip, Frame, Joints, Take
from ...motion.arrays import Floats
from ...motion.rotations import make_continuous
from .kinematics import localise
from .material import Material
from .poses import Poses


@dataclass(eq=False, slots=True)
class Step:
    """One frame of one dancer. Its measures are worked out when they are asked for.

    Attributes:
        t: Seconds from the start.
        nodes: The id of each group's active node, in the order of `Graph.groups`. None for a live
            group, and during a fall.
        edges: Likewise, the edge that each group is blending along, or None.
        frames: Likewise, the frame of all clips end to end that each group is at, or is most like.
        softened: The names of the constraints that this frame does not meet.
        falling: Whether the fall clip is playing.
    """

    t: float
    nodes: tuple[int | None, ...]
    edges: tuple[int | None, ...]
    frames: tuple[int | None, ...]
    softened: tuple[str, ...]
    falling: bool
    material: Material = field(repr=False)
    dancer: int
    pose: tuple[Floats, Floats] = field(repr=False)

    @property
    def points(self) -> Floats:
        """(P, 3), metres: the joints or markers."""
        return self.pose[0][self.material.dancers[self.dancer].hidden :]

    @property
    def frame(self) -> Frame:
        """As any source gives it: with names and links, and a skeleton's rotations."""
        anatomy, skeleton = (
            self.material.dancers[self.dancer],
            self.material.samples[self.dancer].skeleton,
        )
        joints = None if anatomy.hidden else Joints(skeleton, self.pose[1])
        names = anatomy.names[anatomy.hidden :]
        return Frame(self.t, self.points, names, links=anatomy.links, joints=joints)

    @property
    def twist(self) -> float:
        """Radians on the ground between the shoulders and the hips. 0 if either is not known."""
        return float(self._poses.twist[0]) if len(self._poses.anatomy.headings) > 1 else 0.0

    @property
    def centre(self) -> Floats:
        """(3,), the centre of mass."""
        return self._poses.centre[0]

    @property
    def feet(self) -> Floats:
        """(F, 3), the ankles, or the middle of each foot's contact markers."""
        return self._poses.feet[0]

    @property
    def imbalance(self) -> float:
        """Metres on the ground from the centre of mass to the stretch between the feet."""
        return float(self._poses.imbalance[0]) if self._poses.anatomy.feet else 0.0

    @property
    def _poses(self) -> Poses:
        return Poses(self.material.dancers[self.dancer], self.pose[0][None], self.pose[1][None])


@dataclass(frozen=True)
class Softening:
    """Seconds `start` to `stop` in which a constraint was not met."""

    constraint: str
    start: float
    stop: float


@dataclass(frozen=True, eq=False)
class Recording:
    """Attributes:
    motions: For each dancer a clip on the source's skeleton, or a take of its markers.
    falls: The seconds at which the fall clip began.
    """

    motions: tuple[Clip | Take, ...]
    softened: tuple[Softening, ...]
    falls: tuple[float, ...]


def as_motion(material: Material, dancer: int, points: Floats, turns: Floats) -> Clip | Take:
    """From one dancer's world `points` (T, J, 3) and `turns` (T, J, 4), which it may overwrite."""
    anatomy, sample = material.dancers[dancer], material.samples[dancer]
    if anatomy.hidden:
        names = anatomy.names[anatomy.hidden :]
        return Take(
            points[:, anatomy.hidden :], names, material.rate, links=anatomy.links, axes=sample.axes
        )
    points, turns = np.ascontiguousarray(points), np.ascontiguousarray(turns)
    parents = np.array(sample.skeleton.parents)
    localise(parents, points, turns)
    turns /= np.linalg.norm(turns, axis=2, keepdims=True)
    own = material.translations[:, slice(*material.firsts[dancer : dancer + 2])]
    rigid = (np.ptp(own, axis=0).max(axis=1) < 1e-9) & (parents >= 0)
    points[:, rigid] = own[0, rigid]
    return replace(
        sample, rotations=make_continuous(turns), translations=points, rate=material.rate
    )
