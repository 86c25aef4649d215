"""The kinds of source: a skeleton's joints, points that are joints or landmarks, and markers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Floats, Ints
from ..errors import BunrakuError
from ..roles import FINGERS, ROLE_INDEX, SIDES, finger_roles
from ..scalar import Z, kernel, multiply, put, quat, rotate
from ..take import Frame
from .finding import find_roles, missing_roles
from .folded import Unfolding, is_folded
from .layout import COUNT, LOWER_ARM, NECK, SIGNS, UPPER_ARM
from .mark_names import (
    ANKLE,
    ARMPIT,
    CHEEK,
    EAR,
    ELBOW,
    EYEBALL,
    FINGER_MARKS,
    HIP,
    KNEE,
    LEG_MARKS,
    PALM,
    TOE,
    WRIST,
    columns,
)
from .marker_names import Sites, find_sites
from .markers import MarkerSet
from .marks import turns_from_marks
from .names import WORDS
from .steering import hinge
from .t_pose import LIMB_ROLES, places, upright_rest
from .tree import Tree

_JOINT_MARKS = {"UpperArm": ARMPIT, "LowerArm": ELBOW, "Hand": WRIST}
_JOINT_MARKS |= {"UpperLeg": HIP, "LowerLeg": KNEE, "Foot": ANKLE, "Toes": TOE}
_LEGS = np.array(LIMB_ROLES[2:])
LOOK_EVERY = 8  # Frames, while a folded skeleton is being learnt.


class Reading(NamedTuple):
    """What one frame tells. Whatever it does not is NaN.

    Attributes:
        turns: (roles, 4), as in a `HumanPose`.
        legs: (2, 3, 3), the left and the right hip, knee and ankle, metres.
    """

    turns: Floats
    legs: Floats


class Source(Protocol):
    noisy: bool

    def read(self, frame: Frame) -> Reading: ...


def open_source(frame: Frame) -> Source:
    """The reader for frames like this one.

    Raises:
        BunrakuError: They hold no person.
    """
    roles: dict[str, int] = {}
    if frame.joints:
        tree = Tree.of(frame.joints.skeleton)
        roles = find_roles(tree)
        limbs = any(side + part in roles for side in SIDES for part in ("UpperArm", "UpperLeg"))
        limbs = limbs or "leftIndexDistal" in roles or "rightIndexDistal" in roles
        if limbs or ("head" in roles and len(tree.nodes) < 12):
            return _Joints(tree, roles)
    elif frame.names:
        sites = find_sites(frame.names)
        roles = find_roles(Tree(frame.names))
        at = mark_columns(frame.names, roles)
        if on_skin(sites, at):
            return _Points(MarkerSet(sites, len(frame.names)).marks, noisy=False)
        if any(at[mark] >= 0 for mark in (*ELBOW, *KNEE, *CHEEK, *PALM)):
            tracked = "nose" in frame.names or at[CHEEK[0]] >= 0 or max(at[list(KNEE + ELBOW)]) < 0
            return _Points(_picker(at, frame.names), noisy=tracked)
    elif frame.weights and not len(frame.points):
        return _Points(_picker(columns(()), ()), noisy=False)
    else:
        raise BunrakuError(
            "The source's points have no names, so no hips, arms, legs or head were found. "
            "Label them, or teach the character with `bunraku teach`."
        )
    raise BunrakuError(
        f"No person was found in the source: it has no {', '.join(missing_roles(roles))}. "
        "Use a human skeleton, camera landmarks or a usual marker set, "
        "or teach the character with `bunraku teach`."
    )


def on_skin(sites: Sites, at: Ints) -> bool:
    """Whether points are markers and not joints, given their `find_sites` and `mark_columns`."""
    have = {site for side, site in sites if (SIDES[side == "left"], site) in sites}
    waist = have & {"waist_front", "waist_back"} and have & {"knee", "thigh", "elbow"}
    return bool(waist or ({"shoulder", "elbow"} <= have and min(at[list(ELBOW)]) < 0))


def mark_columns(names: Sequence[str], roles: Mapping[str, int]) -> Ints:
    """(marks,): where each mark is among the points, or -1."""
    at = columns(names)
    if max(at[list(PALM)]) >= 0 or "nose" in names:
        return at
    for index, side in enumerate(SIDES):
        for part, pair in _JOINT_MARKS.items():
            at[pair[index]] = roles.get(side + part, at[pair[index]])
        if f"{side}MiddleProximal" in roles:
            at[PALM[index]] = at[WRIST[index]]
            bones = [[roles.get(role, -1) for role in finger_roles(side, f)] for f in FINGERS]
            at[FINGER_MARKS[index, :, :3]] = bones
    return at


def _picker(at: Ints, names: Sequence[str]) -> Callable[[Floats], Floats]:
    absent = np.where(at < 0, np.nan, 0.0)[:, None]
    if at[EYEBALL[0]] >= 0 or not {"forehead", "head_back"} <= set(names):
        return lambda points: points[at] + absent if len(points) else absent * np.ones(3)
    front, back = names.index("forehead"), names.index("head_back")

    def pick(points: Floats) -> Floats:
        marks = points[at] + absent
        marks[list(EYEBALL)] = marks[list(EAR)] + points[front] - points[back]
        return marks

    return pick


class _Points:
    def __init__(self, marks: Callable[[Floats], Floats], *, noisy: bool) -> None:
        self._marks, self.noisy = marks, noisy

    def read(self, frame: Frame) -> Reading:
        marks = self._marks(np.array(frame.points, float, order="C"))
        turns = turns_from_marks(marks)
        # Ears and shoulders are placed too roughly to say how a neck leans: it follows the head.
        turns[NECK] = np.nan
        return Reading(turns, marks[LEG_MARKS])


class _Joints:
    noisy = False

    def __init__(self, tree: Tree, roles: Mapping[str, int]) -> None:
        self._joints = np.full(COUNT, -1)
        for role, joint in _turning_joints(tree, roles).items():
            self._joints[ROLE_INDEX[role]] = joint
        self._legs = self._joints[_LEGS]
        self._absent = np.where(self._legs < 0, np.nan, 0.0)[..., None]
        at = places(roles, tree.rest)
        self._unfolding = Unfolding(at) if not missing_roles(roles) and is_folded(at) else None
        self._rest = upright_rest(at, on_floor=False)
        self._frames = 0

    def read(self, frame: Frame) -> Reading:
        assert frame.joints is not None
        turns = np.array(frame.joints.turns, float, order="C")
        if self._unfolding and not self._unfolding.settled and self._frames % LOOK_EVERY == 0:
            own = np.where(self._joints[:, None] < 0, np.nan, turns[self._joints])
            self._rest = self._unfolding.learn(own)
        self._frames += 1
        legs = frame.points[self._legs] + self._absent
        return Reading(_from_rest(turns, self._joints, self._rest), legs)


def _turning_joints(tree: Tree, roles: Mapping[str, int]) -> dict[str, int]:
    """The joints whose rotations the roles take."""
    joints = dict(roles)
    if "upperChest" not in roles and (top := roles.get("chest", roles.get("spine"))) is not None:
        joints["upperChest"] = top  # The one that carries the arms.
        joints.pop("chest" if "chest" in roles else "spine")
    if "neck" in roles and "head" in roles and len(tree.path(roles["neck"], roles["head"])) > 1:
        del joints["neck"]  # Two joints bend against each other, and neither is the whole neck.
    for side in SIDES:
        if f"{side}Hand" in roles:  # CMU's wrist only twists, and the joint after it bends.
            for palm in tree.called(WORDS["palm"], side, tree.children[roles[f"{side}Hand"]])[:1]:
                joints[f"{side}Hand"] = palm
        for finger in FINGERS:  # A single bone stands for a mitten, and is seldom captured well.
            bones = [role for role in finger_roles(side, finger) if role in roles]
            if len(bones) == 1:
                del joints[bones[0]]
    return joints


@kernel
def _from_rest(turns: Floats, joints: Ints, rest: Floats) -> Floats:
    result = np.full((len(joints), 4), np.nan)
    for role in range(len(joints)):
        if joints[role] >= 0:
            put(result[role], multiply(quat(turns[joints[role]]), quat(rest[role])))
    for side in range(
        2
    ):  # CMU's elbows bend 30 degrees off the T-pose's hinge, and skin would too.
        out, arm = (SIGNS[side], 0.0, 0.0), result[UPPER_ARM[side]]
        put(arm, hinge(quat(arm), out, Z, rotate(quat(result[LOWER_ARM[side]]), out)))
    return result
