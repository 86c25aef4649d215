"""From a match that is being played to its messages. It has no clock and does no I/O."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...sim.log.events import EVENT_WORDS
from ...sim.log.states import words_of
from ...sim.record import RATE, Behaviour, EventType, Group, LineGoal, MatchRecord, Role, Strategy
from ...sim.spells import Spell, join_spells, spells_between
from ..messages.match import LiveFixture, MatchMessage, Scoreboard, TeamSheet
from .rows import NUMBERED_EVENT, Rows
from .tape import BLOCK_ROWS

OPEN_TICKS = 40 * RATE  # An event may change for this long: a pass lands, a celebration goes on.
_WORDS = EVENT_WORDS | {
    "strategies": Strategy,
    "line_goals": LineGoal,
    "groups": Group,
    "roles": Role,
    "behaviours": Behaviour,
}


class Played(Protocol):
    """The engine's `Match`, or a `Rerun`."""

    @property
    def tick(self) -> int: ...
    @property
    def over(self) -> bool: ...
    def step(self) -> None: ...
    def record(self, *, since: int = 0, player_intentions: bool = False) -> MatchRecord: ...


class Reporter:
    def __init__(self, match: Played, log: str) -> None:
        """`match` is at its start, and `log` is the path that will serve it."""
        record = match.record()
        self.fixture = LiveFixture(
            id=1 + secrets.randbelow(2**31),
            log=log,
            teams=[TeamSheet.model_validate(team.model_dump()) for team in record.teams],
            weather=record.weather,
            cup=record.cup,
            words={name: words_of(kind) for name, kind in _WORDS.items()},
        )
        self._match = match
        self._board = Scoreboard(id=self.fixture.id, tick=0, period=1, period_tick=0, score=(0, 0))
        self._block: list[Rows] = []
        self._told = np.zeros(0, NUMBERED_EVENT)  # The events that may still change.
        self._numbered = 0
        self._spells: list[Spell] = []

    def spells(self) -> tuple[Spell, ...]:
        """All that have been reported."""
        return join_spells([*self._spells, *(each for row in self._block for each in row.spells)])

    def report(self, playing: Sequence[Spell] = ()) -> list[MatchMessage | bytes]:
        """Call it after each tick, with the people who played in that tick."""
        tick, board = self._match.tick - 1, self._board
        record = self._match.record(since=tick - OPEN_TICKS, player_intentions=True)
        spells = spells_between([*record.spells, *playing], tick, tick + 1)
        self._block.append(row := Rows.last_of(record, tick, self._news(record, tick), spells))
        messages: list[MatchMessage | bytes] = [row.encode(board.id)]
        if len(self._block) == BLOCK_ROWS:
            block, self._block = Rows.joined(self._block), []
            messages.append(block.encode(board.id))
            self._spells += block.spells

        new = record.events[record.events["tick"] == tick]
        scorers = new["side"][new["type"] == EventType.GOAL].tolist()
        board.score = (board.score[0] + scorers.count(0), board.score[1] + scorers.count(1))
        if record.period[-1] != board.period:
            board.period, board.period_tick = int(record.period[-1]), tick
        if scorers or tick % RATE == 0 or self._match.over:
            messages.append(board.model_copy(update={"tick": tick}))
        return messages

    def _news(self, record: MatchRecord, tick: int) -> NDArray[np.void]:
        """The events that have begun or changed since the last tick."""
        told = self._told[self._told["tick"] >= tick - OPEN_TICKS]
        events = np.zeros(len(record.events), NUMBERED_EVENT)
        for name in record.events.dtype.names or ():
            events[name] = record.events[name]
        self._numbered += len(events) - len(told)
        events["number"] = np.arange(self._numbered - len(events), self._numbered)
        kicks = np.isin(events["type"], (EventType.PASS, EventType.SHOT))
        events["outcome"][kicks & np.isnan(events["end_x"])] = 0  # Not yet lost, nor wide.
        self._told, as_bytes = events, f"V{NUMBERED_EVENT.itemsize}"
        changed = np.ones(len(events), bool)
        changed[: len(told)] = events[: len(told)].view(as_bytes) != told.view(as_bytes)
        return events[changed]
