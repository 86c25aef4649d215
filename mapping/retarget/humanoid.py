"""A rig whose joints' roles are known."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...characters.rig import Rig
from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.human import Tree, find_roles, missing_roles
from ...motion.human.by_shape import cosine
from ...motion.human.layout import LOWER_LEG, UPPER_ARM, UPPER_LEG
from ...motion.human.t_pose import places
from .binding import Binding, bind
from .build import Build, measure_build

USUAL_HEIGHT_M = 1.7
HUMAN_HEIGHTS_M = 0.5, 2.5  # A model of such a height is taken to be in metres, as glTF asks.
LEAST_UPRIGHT = 0.5  # The cosine between the back and the thighs.


@dataclass(frozen=True, eq=False)
class Humanoid:
    """Attributes:
    roles: The node of each of `ROLES` that the rig has.
    turning: Every node whose rotation retargeting changes.
    sliding: Every node whose translation it changes: the hips, and feet that hang from the root.
    metres_per_unit: A guess from its height.
    """

    rig: Rig
    roles: Mapping[str, int]
    turning: Ints
    sliding: Ints
    metres_per_unit: float
    build: Build = field(repr=False)
    binding: Binding = field(repr=False)


def find_humanoid(rig: Rig) -> Humanoid:
    """Roles come from the VRM table, else from the bones' names, else from the skeleton's shape.

    Raises:
        BunrakuError: It does not stand on two legs and carry two arms.
    """
    world = rig.world(rig.rest)
    shown = set(rig.order)
    roles = {role: node for role, node in rig.roles.items() if node in shown}
    bones = shown.intersection(rig.joints.tolist()) | set(roles.values())
    tree = Tree(rig.names, rig.parents, world[:, :3, 3], bones)
    if missing_roles(roles):
        roles = find_roles(tree, rig.vertices)
        if not missing_roles(roles) and not _stands(places(roles, tree.rest)):
            roles = {role: node for role, node in roles.items() if "Arm" not in role}
            raise _refusal(rig, f"it stands on all fours, and so lacks {_lacking(roles)}")
    if missing_roles(roles):
        raise _refusal(rig, f"no bones were found for {_lacking(roles)}")
    build, rest, height = measure_build(rig, tree, roles)
    if not (np.isfinite(rest).all() and build.bones.min() > 1e-4 * height > 0):
        raise _refusal(rig, "its thighs or shins have no length")
    binding = bind(rig, tree, roles, rest, world)
    turning, sliding = binding.nodes[binding.channels[:, 0] >= 0], binding.nodes[binding.slides]
    return Humanoid(rig, roles, np.sort(turning), np.sort(sliding), _unit(height), build, binding)


def _stands(at: Floats) -> bool:
    shoulders, hips, knees = (at[list(pair)].mean(0) for pair in (UPPER_ARM, UPPER_LEG, LOWER_LEG))
    return cosine(shoulders - hips, hips - knees) > LEAST_UPRIGHT


def _unit(height: float) -> float:
    for unit in (1.0, 0.01, 0.001):
        if HUMAN_HEIGHTS_M[0] <= height * unit <= HUMAN_HEIGHTS_M[1]:
            return unit
    return USUAL_HEIGHT_M / height


def _lacking(roles: Mapping[str, int]) -> str:
    return ", ".join(missing_roles(roles))


def _refusal(rig: Rig, reason: str) -> BunrakuError:
    return BunrakuError(
        f"{rig.name} is no humanoid: {reason}. Teach it a few poses with `bunraku teach` instead."
    )
