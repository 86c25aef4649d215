"""Who played whom in a match, and with what body. See docs/reference/match-log.md."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

_LIMBS = ("Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot")
POSED_JOINTS = (
    *("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"),
    *(side + limb for side in ("Left", "Right") for limb in _LIMBS),
)
POSE_SIZE = 3 * len(POSED_JOINTS) + 1
TURN_STEP = np.pi / 127
HEIGHT_STEP_M, MIDDLE_HEIGHT_M = 0.01, 1.0

Poses = NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Spell:
    """Rows in which a person had taken over a player."""

    player: int  # a column of `MatchRecord.players`
    name: str
    tick: int
    ticks: int
    # (ticks, POSE_SIZE): each joint's rotation vector on the built-in human, then the hips' height.
    # None for keys or a gamepad.
    poses: Poses | None = None


def spells_between(spells: Iterable[Spell], first: int, stop: int) -> tuple[Spell, ...]:
    """What there is of them from row `first` up to row `stop`."""
    parts = []
    for spell in spells:
        start, end = max(first - spell.tick, 0), min(stop - spell.tick, spell.ticks)
        if start < end:
            poses = None if spell.poses is None else spell.poses[start:end]
            parts.append(replace(spell, tick=spell.tick + start, ticks=end - start, poses=poses))
    return tuple(parts)


def join_spells(spells: Iterable[Spell]) -> tuple[Spell, ...]:
    """One for each run of them that follow on without a break. They come in order of `tick`."""
    runs: list[list[Spell]] = []
    waiting: dict[tuple[int, str, bool, int], list[Spell]] = {}
    for spell in spells:
        who = spell.player, spell.name, spell.poses is None
        if (run := waiting.pop((*who, spell.tick), None)) is None:
            runs.append(run := [])
        run.append(spell)
        waiting[*who, spell.tick + spell.ticks] = run
    return tuple(map(_as_one, runs))


def pose_steps(poses: Poses) -> Poses:
    """Each column of (N, POSE_SIZE) in turn as differences, modulo 256, which deflate well."""
    return np.diff(poses, axis=0, prepend=np.int8(0)).T.ravel()


def _as_one(run: list[Spell]) -> Spell:
    poses = [each.poses for each in run if each.poses is not None]
    ticks = sum(each.ticks for each in run)
    return replace(run[0], ticks=ticks, poses=np.concatenate(poses) if poses else None)
