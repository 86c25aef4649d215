"""A body taken apart into groups, and the wiring that puts it together again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats, Ints
from ...motion.rotations import identity
from .material import Material
from .settings import Group


class Posed(Protocol):
    """Poses of a whole body, as `Material` has them."""

    rotations: Floats
    translations: Floats
    turns: Floats


@dataclass(frozen=True, eq=False)
class Part:
    """One group as a little skeleton of its own, whose joints are columns of the tape.

    Attributes:
        joints: (C,), each column's joint in the material.
        parents: (C,), among these columns. -1 for a root, and for a top that hangs from a socket.
        sockets: (C,), the columns that only say where another group hangs.
        upright: It keeps its own up vector, and takes only the heading from the body. Otherwise
            it turns with the joint that it hangs from.
    """

    group: Group
    columns: slice
    joints: Ints
    parents: Ints
    sockets: Bools
    upright: bool

    @property
    def carries(self) -> bool:
        """Whether this is the rest of the body, which moves over the floor."""
        return not self.group.joints

    def local(self, material: Posed, frames: Ints) -> tuple[Floats, Floats]:
        """Rotations (T, C, 4) and translations (T, C, 3) in these frames of the material."""
        at = np.ix_(frames, self.joints)
        rotations, translations = material.rotations[at], material.translations[at]
        rotations[:, self.sockets] = identity()
        if not self.carries:
            tops = self.parents < 0
            translations[:, tops] = 0.0
            if self.upright:
                rotations[:, tops] = material.turns[np.ix_(frames, self.joints[tops])]
        return rotations, translations


def take_apart(material: Material, groups: Sequence[Group]) -> tuple[list[Part], Ints]:
    """The parts, and their wiring as `kinematics.assemble` takes it."""
    parents, owners = material.parents, _owners(material, groups)
    is_top = (parents >= 0) & (owners != owners[parents])
    tops = np.full(len(parents), -1)
    for joint, parent in enumerate(parents):
        tops[joint] = joint if is_top[joint] else tops[parent] if parent >= 0 else -1
    chest = [at for heading in material.dancers[0].headings[1:] for at in heading[:2]]
    parts, wires, first = [], [], 0
    for number, group in enumerate(groups):
        joints = np.flatnonzero((owners == number) | (is_top & (owners[parents] == number)))
        sockets = owners[joints] != number
        inside = (parents[joints] >= 0) & (owners[parents[joints]] == number)
        above = np.where(inside, np.searchsorted(joints, parents[joints]), -1)
        holds_chest = bool(chest) and len(set(tops[chest])) == 1 and owners[chest[0]] == number
        upright = bool(group.up) or bool(holds_chest) or material.dancers[0].hidden > 0
        parts.append(
            Part(group, slice(first, first + len(joints)), joints, above, sockets, upright)
        )
        for column, (joint, socket) in enumerate(zip(joints, sockets, strict=True), first):
            hung = tops[parents[joint]] if socket else tops[joint]
            # A top overwrites its socket, so it comes after all that hang from the same one.
            order = (hung, not socket and joint == hung, joint)
            wires.append((order, (column, number, joint, hung, not upright)))
        first += len(joints)
    return parts, np.array([wire for _, wire in sorted(wires)], np.int64)


def _owners(material: Material, groups: Sequence[Group]) -> Ints:
    """(J,), each joint's group."""
    claimed: dict[int, int] = {}
    for dancer, first in zip(material.dancers, material.firsts, strict=False):
        for number, group in enumerate(groups[1:], 1):
            for joint in [number] if dancer.hidden else map(dancer.find, group.joints):
                name = dancer.names[joint]
                if material.parents[first + joint] < 0:
                    raise BunrakuError(
                        f"'{name}' is the root, so nothing would be left. Split at a joint below."
                    )
                if claimed.setdefault(first + joint, number) != number:
                    raise BunrakuError(f"'{name}' starts two groups. Give it to one.")
    owners = np.zeros(len(material.parents), np.int64)
    for joint, parent in enumerate(material.parents):
        owners[joint] = claimed.get(joint, owners[parent] if parent >= 0 else 0)
    return owners
