"""A log that is played again a tick at a time, and tells no more than the engine would have."""

from __future__ import annotations

import dataclasses

import numpy as np

from ...sim.record import NOBODY, EventType, MatchRecord, Outcome
from ...sim.spells import spells_between

_BY_ROW = ("period", "in_play", "ball", "referee", "strategies", "line_goals", "groups")
_BY_PLAYER = ("players", "roles", "behaviours")


class Rerun:
    """Has what a broadcast uses of the engine's `Match`."""

    def __init__(self, record: MatchRecord) -> None:
        self.tick = 0
        self._whole, events = record, record.events
        self._entrances = np.isfinite(record.players[..., 0]).argmax(axis=0)
        for event in events[events["type"] == EventType.SUBSTITUTION]:
            self._entrances[event["other"]] = min(self._entrances[event["other"]], event["tick"])
        # A shot that a keeper touches has ended, but is not a goal until play stops.
        stops = np.append(np.flatnonzero(~record.in_play), len(record.in_play) - 1)
        next_stop = stops[np.searchsorted(stops, events["end_tick"]).clip(max=len(stops) - 1)]
        self._settled = np.where(events["outcome"] == Outcome.GOAL, next_stop, events["end_tick"])

    @property
    def over(self) -> bool:
        return self.tick >= len(self._whole.period)

    def step(self) -> None:
        self.tick += not self.over

    def record(self, *, since: int = 0, player_intentions: bool = False) -> MatchRecord:
        whole, rows = self._whole, slice(max(since, 0), self.tick)
        seen = int(np.flatnonzero(self._entrances < self.tick).max(initial=-1)) + 1
        changes = {name: getattr(whole, name)[rows] for name in _BY_ROW}
        for name in _BY_PLAYER:
            values = getattr(whole, name) if player_intentions or name == "players" else None
            changes[name] = None if values is None else values[rows, :seen]

        begun = slice(*np.searchsorted(whole.events["tick"], [rows.start, rows.stop]))
        events = whole.events[begun].copy()
        kicks = np.isin(events["type"], (EventType.PASS, EventType.SHOT))
        under_way = kicks & (self._settled[begun] >= self.tick)
        events["outcome"][under_way], events["other"][under_way] = Outcome.NONE, NOBODY
        for name in ("end_x", "end_y", "end_z"):
            events[name][under_way] = np.nan
        events["end_tick"] = np.where(under_way, events["tick"], events["end_tick"])
        events["end_tick"] = events["end_tick"].clip(max=self.tick - 1)
        spells = spells_between(whole.spells, rows.start, rows.stop)
        return dataclasses.replace(
            whole, shirts=whole.shirts[:seen], events=events, spells=spells, **changes
        )
