"""Where one dancer's mass, feet and heading are among the joints or markers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...motion import Clip
from ...motion.arrays import Floats
from ...motion.chaining.legs import Leg, find_legs
from ...motion.human import Tree, find_roles
from ...motion.roles import SIDES
from ...motion.skeleton import Links
from .naming import index_of
from .settings import Group

Heading = tuple[int, int, complex]  # From a point to a point, and the turn that makes it forward.
ACROSS = -1j  # Turns the line from right to left forward.

# Percent of a person's mass. That of each segment is shared between the joints at its ends.
_TRUNK_MASS = {"hips": 11.0, "head": 8.0}
_SIDE_MASS = {"UpperLeg": 12.5, "LowerLeg": 7.0, "Foot": 3.5, "UpperArm": 13.5, "LowerArm": 2.2}
_SIDE_MASS["Hand"] = 1.3


@dataclass(frozen=True, eq=False)
class Anatomy:
    """Indices count this dancer's own joints. A take's markers come after its `hidden` joints.

    Attributes:
        masses: (J,), shares that add up to 1.
        weights: (J,), how much each point counts when poses are compared.
        headings: That of the hips, then those whose angle to it is the twist. May be empty.
        feet: For each foot its points, from the heel or ankle to the toe.
        pulls: (F, J), for markers: how far each goes along when a foot is held in place.
    """

    names: tuple[str, ...]
    links: Links
    masses: Floats
    weights: Floats
    headings: Sequence[Heading]
    feet: tuple[tuple[int, ...], ...]
    legs: tuple[Leg, ...] = ()
    roles: dict[str, int] = field(default_factory=dict)
    pulls: Floats | None = None
    hidden: int = 0

    def find(self, name: str) -> int:
        """The joint of this name, or of this role, such as `leftHand`."""
        if name in self.roles and name not in self.names:
            return self.roles[name]
        return self.hidden + index_of(name, self.names[self.hidden :])


def skeleton_anatomy(clips: Sequence[Clip], groups: Sequence[Group]) -> Anatomy:
    skeleton = clips[0].skeleton
    roles, legs = find_roles(Tree.of(skeleton)), find_legs(clips)
    bones = np.linalg.norm(clips[0].translations[0], axis=1) * (np.array(skeleton.parents) >= 0)
    masses = np.zeros(len(skeleton))
    wanted = _TRUNK_MASS | {side + part: m for side in SIDES for part, m in _SIDE_MASS.items()}
    if sum(role in roles for role in wanted) >= len(wanted) - 3:
        for role in wanted.keys() & roles.keys():
            masses[roles[role]] = wanted[role]
    else:
        masses = bones + 1e-9
    weights = np.where(bones > 0.15 * bones.max(), bones, 0.0)
    weights[0] = max(bones.max(), 1e-9)
    if {"leftFoot", "rightFoot"} <= roles.keys() and len(legs) == 2:
        legs.sort(key=lambda leg: leg.ankle != roles["leftFoot"])

    def across(part: str) -> list[Heading]:
        left, right = (roles.get(side + part) for side in SIDES)
        return [] if left is None or right is None else [(right, left, ACROSS)]

    headings = chosen_headings(skeleton.names, groups, across("UpperLeg"), across("UpperArm"))
    feet = tuple((leg.ankle, leg.toe) for leg in legs)
    shares = masses / masses.sum()
    return Anatomy(
        skeleton.names, skeleton.links, shares, weights, headings, feet, tuple(legs), roles
    )


def chosen_headings(
    names: Sequence[str], groups: Sequence[Group], hips: list[Heading], chest: list[Heading]
) -> list[Heading]:
    """The groups' own headings where they have them, else those of the `hips` and the `chest`."""

    def given(some: Sequence[Group]) -> list[Heading]:
        pairs = [group.heading for group in some if group.heading]
        return [(index_of(back, names), index_of(front, names), 1 + 0j) for back, front in pairs]

    base, others = given(groups[:1]) or hips, given(groups[1:]) or chest
    return [*base, *others] if base else []
