"""A run of one dancer's poses, with the measures that constraints are made of."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from .anatomy import Anatomy
from .ground import Spots, flat


@dataclass(frozen=True, eq=False)
class Poses:
    """T poses, not always in the order of time. Metres, with Y up and the floor as in the clips.

    A constraint on one dancer sees the hips over the origin, facing about +Z. One between partners
    sees both where they are on the floor.

    Attributes:
        points: (T, J, 3), and likewise `turns` (T, J, 4), `xyzw`, world.
        beats: (T, G), for each group the steps of the feet that it was captured with, as a complex
            number whose angle is 0 as one foot lands and pi as the other does.
    """

    anatomy: Anatomy
    points: Floats
    turns: Floats
    beats: Spots | None = None

    def joint(self, name: str) -> Floats:
        """(T, 3), a joint or a marker by its name, or by a role such as `leftHand`."""
        return self.points[:, self.anatomy.find(name)]

    @property
    def hips(self) -> Floats:
        """(T, 3)."""
        return self.points[:, self.anatomy.roles.get("hips", 0)]

    @property
    def centre(self) -> Floats:
        """(T, 3), the centre of mass."""
        return self.anatomy.masses @ self.points

    @property
    def feet(self) -> Floats:
        """(T, F, 3), the ankles, or the middle of each foot's contact markers."""
        if not self.anatomy.hidden:
            return self.points[:, [foot[0] for foot in self.anatomy.feet]]
        return np.stack([self.points[:, foot].mean(axis=1) for foot in self.anatomy.feet], axis=1)

    @property
    def heading(self) -> Floats:
        """(T,), radians about Y from +Z to where the hips face."""
        return np.angle(self._forward(0))

    @property
    def twist(self) -> Floats:
        """(T,), radians on the ground between the shoulders and the hips, or between groups."""
        hips, others = self._forward(0).conj(), range(1, max(len(self.anatomy.headings), 2))
        return np.max([np.abs(np.angle(self._forward(at) * hips)) for at in others], axis=0)

    @property
    def imbalance(self) -> Floats:
        """(T,), metres on the ground from the centre of mass to the stretch between the feet."""
        if not self.anatomy.feet:
            raise BunrakuError(
                "No feet were found, so balance means nothing. Leave that limit out."
            )
        feet = flat(self.feet)
        centre, stretch = flat(self.centre) - feet[:, 0], feet[:, -1] - feet[:, 0]
        along = np.real(centre * stretch.conj()) / (np.abs(stretch) ** 2 + 1e-12)
        return np.abs(centre - np.minimum(np.maximum(along, 0), 1) * stretch)

    def _forward(self, heading: int) -> Spots:
        if heading >= len(self.anatomy.headings):
            raise BunrakuError(
                "No thighs and upper arms were found, so headings are not known. "
                "Give each group a heading, or leave out the limits on twist and facing."
            )
        back, front, turn = self.anatomy.headings[heading]
        return flat(self.points[:, front] - self.points[:, back]) * turn
