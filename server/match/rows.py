"""Rows of a match as one binary message that stands alone. See docs/formats.md."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...sim.record import EVENT, MatchRecord
from ...sim.spells import Spell, join_spells, pose_steps

KIND, VERSION = 2, 1
HEADER = struct.Struct("<BBHIIHH")  # kind, version, rows, match, first tick, players, events
SPELL = struct.Struct("<3B?B")  # player, first row, rows, has a body, bytes of the name
ABSENT = -32768
NUMBERED_EVENT = np.dtype([("number", "<u4"), *(each for each in EVENT.descr if each[0])])
_RAW_DEFLATE = -15


@dataclass(frozen=True)
class Rows:
    first: int
    shirts: tuple[tuple[int, int], ...]
    values: NDArray[np.int16]  # (N, 17 + 3 P)
    events: NDArray[np.void]  # (E,) of NUMBERED_EVENT: those that began or changed in these rows
    spells: tuple[Spell, ...]

    @classmethod
    def last_of(
        cls, record: MatchRecord, tick: int, events: NDArray[np.void], spells: tuple[Spell, ...]
    ) -> Rows:
        """The newest row of `record`, which is that of `tick`."""
        players = np.zeros((len(record.shirts), 3), np.int16)
        players[:, :2] = _centimetres(record.players[-1])
        if record.roles is not None and record.behaviours is not None:
            players[:, 2] = record.roles[-1].astype(np.int16) << 8 | record.behaviours[-1]
        parts = [record.period[-1], record.in_play[-1], record.strategies[-1]]
        parts += [record.line_goals[-1], record.groups[-1]]
        parts += [_centimetres(record.ball[-1]), _centimetres(record.referee[-1]), players]
        values = np.concatenate([np.ravel(part).astype(np.int16) for part in parts])
        return cls(tick, record.shirts, values[None], events, spells)

    @classmethod
    def joined(cls, parts: Sequence[Rows]) -> Rows:
        """Single rows in turn, with the last word on each event."""
        values = np.full((len(parts), parts[-1].values.shape[1]), ABSENT, np.int16)
        for row, part in zip(values, parts, strict=True):
            row[: part.values.size] = part.values[0]
        newest_first = np.concatenate([part.events for part in parts])[::-1]
        _, last = np.unique(newest_first["number"], return_index=True)
        spells = join_spells(spell for part in parts for spell in part.spells)
        return cls(parts[0].first, parts[-1].shirts, values, newest_first[last], spells)

    def encode(self, match: int) -> bytes:
        steps = self.values.astype("<i2")
        for _ in range(2):  # Second differences are small, since bodies have inertia.
            steps[1:] = np.diff(steps, axis=0)
        body = np.array(self.shirts, np.uint8).tobytes() + steps.T.tobytes() + self.events.tobytes()
        for spell in self.spells:
            name, posed = spell.name.encode()[:255], spell.poses is not None
            body += SPELL.pack(spell.player, spell.tick - self.first, spell.ticks, posed, len(name))
            body += name + (b"" if spell.poses is None else pose_steps(spell.poses).tobytes())
        sizes = len(self.values), match, self.first, len(self.shirts), len(self.events)
        return HEADER.pack(KIND, VERSION, *sizes) + zlib.compress(body, wbits=_RAW_DEFLATE)


def _centimetres(places: NDArray[np.float32]) -> NDArray[np.int16]:
    whole = np.rint(np.clip(100 * places, ABSENT + 1, -ABSENT - 1))
    return np.where(np.isnan(whole), ABSENT, whole).astype(np.int16)
