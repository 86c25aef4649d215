"""The part of a log that says who played, and holds their bodies. Most logs have none."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..spells import POSE_SIZE, Spell, pose_steps
from .container import Columns, Header

MOST_POSES = 220_000  # With more, a log might inflate to more than a reader takes.


def encode_spells(spells: Sequence[Spell]) -> tuple[Header, Columns]:
    listed, steps, room = [], [np.zeros(0, np.int64)], MOST_POSES
    for spell in spells:
        poses = spell.poses if spell.ticks <= room else None
        if poses is not None:
            steps.append(pose_steps(poses).astype(np.int64))
            room -= spell.ticks
        numbers = {name: int(getattr(spell, name)) for name in ("player", "tick", "ticks")}
        listed.append({"name": spell.name, **numbers, "body": poses is not None})
    return ({"spells": listed}, {"poses": np.concatenate(steps)}) if spells else ({}, {})


def decode_spells(header: Header, columns: Columns) -> tuple[Spell, ...]:
    spells, at = [], 0
    for each in header.get("spells", ()):
        player, name, tick, ticks = (each[key] for key in ("player", "name", "tick", "ticks"))
        if [*map(type, (player, name, tick, ticks))] != [int, str, int, int] or not (
            0 <= player < len(header["shirts"]) and 0 <= tick < tick + ticks <= header["rows"]
        ):
            raise ValueError("no match has such a spell")
        name.encode()  # JSON can hold half a character, which nothing could print.
        poses = None
        if each["body"]:
            steps = columns["poses"][at : (at := at + ticks * POSE_SIZE)]
            poses = steps.reshape(POSE_SIZE, ticks).cumsum(axis=1).T.astype(np.int8)
        spells.append(Spell(player, name, tick, ticks, poses))
    return tuple(spells)
