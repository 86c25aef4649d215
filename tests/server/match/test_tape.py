"""A live match's messages, with no sockets and no clock."""

import asyncio
import dataclasses
import threading

import numpy as np
import pytest
from match_wire import EXHIBITION, read_rows
from watcher import Watcher

from bunraku.server.match import live
from bunraku.server.match.reporter import OPEN_TICKS, Reporter
from bunraku.server.match.rerun import Rerun
from bunraku.server.match.tape import Tape
from bunraku.server.messages.match import KickOff
from bunraku.sim.log import load_match
from bunraku.sim.record import RATE, EventType, Outcome
from bunraku.sim.spells import POSE_SIZE, Spell

TICKS = 1234


@pytest.fixture(scope="module")
def record():
    return load_match(EXHIBITION, player_intentions=True)


def reported(match, ticks):
    reporter = Reporter(match, "/matches/a.match")
    yield reporter.fixture
    for _ in range(ticks):
        match.step()
        yield from reporter.report()


def rows_in(messages):
    return [read_rows(each) for each in messages if isinstance(each, bytes)]


class Viewer(Watcher):
    def __init__(self, tape):
        super().__init__()
        self.seat = tape.join(self)
        self.seat.__enter__()

    def match(self):
        """The values of each tick, and the last word on each event."""
        values, events = {}, {}
        for rows in rows_in(self.got):
            assert rows.first <= len(values)
            values |= dict(enumerate(rows.values.tolist(), rows.first))
            events |= {each["number"]: repr(each) for each in rows.events}
        return values, events


def test_early_late_and_stalled_viewers_get_one_match(record):
    async def watch():
        tape = Tape()
        early, stalled = Viewer(tape), Viewer(tape)
        *messages, last = reported(Rerun(record), TICKS)
        for count, message in enumerate(messages):
            if count == 57:
                stalled.reading = False
            tape.add(message)
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        assert len(early.match()[0]) == TICKS - 1 > len(stalled.got)
        late = Viewer(tape)
        stalled.reading = True
        stalled.on_drain()
        for _ in range(100):
            await asyncio.sleep(0)
        tape.add(last)
        await asyncio.sleep(0)
        assert len(early.match()[0]) == TICKS
        return early, stalled, late

    early, stalled, late = asyncio.run(watch())
    assert early.match() == stalled.match() == late.match()
    assert early.writes[-1] is stalled.writes[-1] is late.writes[-1]  # Framed once.
    assert [each["type"] for each in late.got[:2]] == ["fixture", "scoreboard"]
    assert late.got[1]["tick"] == TICKS // RATE * RATE
    assert len(late.got) < 200

    values = np.array(list(late.match()[0].values()))
    assert np.abs(values[:, 12:15] / 100 - record.ball[:TICKS]).max() < 0.006
    players = values[:, 17:].reshape(TICKS, 22, 3)
    assert np.abs(players[..., :2] / 100 - record.players[:TICKS, :22]).max() < 0.006
    assert (players[..., 2] >> 8 == record.roles[:TICKS, :22]).all()
    assert sum(len(each) for each in early.got if isinstance(each, bytes)) < 5000 * TICKS / RATE


def test_a_log_on_the_air_tells_nothing_before_it_happens(record):
    goal = record.events[record.events["type"] == EventType.GOAL][0]
    rerun = Rerun(record)
    fixture = Reporter(rerun, "").fixture.model_dump_json()
    assert not any(word in fixture for word in ("seed", "skills", "rules"))

    rerun.tick = int(goal["tick"])
    before = rerun.record(since=rerun.tick - OPEN_TICKS)
    shot = before.events[before.events["type"] == EventType.SHOT][-1]
    assert (shot["outcome"], shot["end_tick"]) == (Outcome.NONE, shot["tick"])
    assert np.isnan(shot["end_y"])
    assert before.events["end_tick"].max() < rerun.tick
    rerun.step()
    assert Outcome.GOAL in rerun.record().events["outcome"]

    change = record.events[record.events["type"] == EventType.SUBSTITUTION][0]
    rerun.tick = int(change["tick"])
    assert len(rerun.record().shirts) == 22
    rerun.step()
    assert len(rerun.record().shirts) > change["other"]


def test_a_body_goes_row_by_row_and_again_in_blocks(record):
    poses = np.random.default_rng(0).integers(-127, 128, (120, POSE_SIZE), np.int8)
    rerun = Rerun(dataclasses.replace(record, spells=(Spell(4, "Zoë", 50, 120, poses),)))
    messages = rows_in(reported(rerun, 200))
    for size in (1, 100):
        told = [spell for each in messages if len(each.values) == size for spell in each.spells]
        assert {(each.player, each.name) for each in told} == {(4, "Zoë")} and told[0].tick == 50
        np.testing.assert_array_equal(np.concatenate([each.poses for each in told]), poses)
    assert all(spell.tick == each.first for each in messages[:100] for spell in each.spells)


def test_the_engine_is_reported_as_it_logs_and_hooks_come_before_each_tick(monkeypatch):
    monkeypatch.setattr(live, "RATE", 1e9)
    messages, ticks, stopped = [], [], threading.Event()

    def hook(match):
        ticks.append(match.tick)
        if match.tick == TICKS:
            stopped.set()
        return [Spell(4, "Ana", match.tick, 1)] if 95 <= match.tick < 1230 else []

    def broken(_):
        raise ValueError("The match goes on.")

    played = live.play_live(
        KickOff(), "", publish=messages.append, hooks=[broken, hook], stopped=stopped
    )
    assert ticks == list(range(1, TICKS + 1))
    assert [(each.name, each.tick, each.ticks) for each in played.spells] == [("Ana", 95, 1135)]
    events = {}
    for rows in (each for each in rows_in(messages) if len(each.values) == 1):
        assert all(each["end_tick"] <= rows.first for each in rows.events)
        events |= {each["number"]: each for each in rows.events}
    assert list(events) == list(range(len(played.events)))
    for told, logged in zip(events.values(), played.events, strict=True):
        if not np.isnan(logged["end_x"]):
            assert [told[name] for name in logged.dtype.names] == list(logged.item())
