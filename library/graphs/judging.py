"""Constraints applied to rows of the tape."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.chaining.conforming import UP
from ...motion.rotations import inverse, rotate
from .constraints import Constraint
from .poses import Poses
from .tape import Pose, Tape

_BEND_MARGIN = np.radians(15)


def poses_of(
    tape: Tape, rows: Ints, places: Floats | None = None, live: Pose | None = None
) -> list[Poses]:
    """For each dancer of the tape, from `rows` (T, G)."""
    points, turns = tape.assembled(rows, places, live)
    groups, material = np.arange(rows.shape[1]), tape.material
    beats = tape.beats[groups, rows]
    if live is not None:  # A live group's steps are not known, so it is in time with the others.
        beats = np.where(rows < 0, beats[:, [int(rows[0].argmax())]], beats)
    spans = map(slice, material.firsts, material.firsts[1:])
    return [
        Poses(dancer, points[:, span], turns[:, span], beats)
        for dancer, span in zip(material.dancers, spans, strict=False)
    ]


def measured(constraint: Constraint, alone: Sequence[Poses], together: Sequence[Poses]) -> Floats:
    """(dancers, T), or (1, T) for one between partners, which is taken on the two `together`."""
    if constraint.partners:
        return constraint.values(*together)[None]
    return np.array([constraint.values(poses) for poses in alone])


def excesses(
    constraints: Sequence[Constraint], alone: Sequence[Poses], together: Sequence[Poses]
) -> Floats:
    """(constraints, T), as shares of each limit. 0 where it holds."""
    result = np.empty((len(constraints), len(alone[0].points)))
    for row, each in zip(result, constraints, strict=True):
        limit = each.high if each.high < np.inf else each.low
        row[:] = each.excess(measured(each, alone, together)).max(axis=0, initial=0) / max(
            abs(limit), 0.05
        )
    return result


def bends(tape: Tape) -> tuple[Constraint, ...]:
    """A group that keeps its own up vector bends from its socket little more than in the clips.

    Without this, a chest would stay upright on hips that turn a cartwheel.
    """
    material, found = tape.material, []
    anatomy, own = material.dancers[0], slice(material.firsts[1])
    clips = Poses(anatomy, material.points[:, own], material.turns[:, own])
    for part in tape.parts[1:]:
        if not part.upright:
            continue
        top, up = int(part.joints[0]), UP
        if part.group.up:
            up = clips.joint(part.group.up[1]) - clips.joint(part.group.up[0])
        joints = [int(material.parents[top]), top]
        axes = np.array(
            [
                rotate(inverse(clips.turns[:, at]), way).mean(axis=0)
                for at, way in zip(joints, (UP, up), strict=True)
            ]
        )
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)

        def bend(body: Poses, joints: list[int] = joints, axes: Floats = axes) -> Floats:
            ups = rotate(body.turns[:, joints], axes)
            return np.arccos(np.minimum((ups[:, 0] * ups[:, 1]).sum(axis=1), 1))

        found.append(
            Constraint("bend", bend, high=bend(clips).max() + _BEND_MARGIN, unit="degrees")
        )
    return tuple(found)
