"""From a stick to what a player does in the engine."""

import numpy as np
import pytest

from bunraku.sim.engine import Match
from bunraku.sim.play import StandIn, Stick
from bunraku.sim.record import AWAY, HOME, EventType
from bunraku.sim.teams import default_teams


def started(ticks=80):
    match = Match(*default_teams(), seed=7)
    match.step(ticks)
    return match


def play(match, stand_in, stick, ticks, taken=()):
    for _ in range(ticks):
        stand_in.step(match, stick, taken)
        match.step()


@pytest.mark.parametrize(("side", "way"), [(HOME, 1), (AWAY, -1)])
def test_he_runs_by_the_way_he_attacks_until_his_agent_has_him_back(side, way):
    match = started()
    stand_in = StandIn(side, shirt := match.on_pitch(side)[2])

    def velocity():
        record = match.record()
        return 10 * np.diff(record.players[-2:, record.shirts.index((side, shirt))], axis=0)[0]

    play(match, stand_in, Stick(forward=0.3, left=-0.2), 20)
    assert velocity() == pytest.approx([2.7 * way, -1.8 * way], abs=0.2)
    play(match, stand_in, None, 40)
    assert velocity() != pytest.approx([2.7 * way, -1.8 * way], abs=0.5)


@pytest.mark.parametrize(("kick", "kind"), [("pass", EventType.PASS), ("shoot", EventType.SHOT)])
def test_whoever_has_the_ball_keeps_it_until_told_to_kick(kick, kind):
    match, stand_in = started(), StandIn(HOME)
    while not (match.holder and match.holder[0] == HOME):
        match.step()
    holder = match.holder
    play(match, stand_in, Stick(), 3)
    assert (match.holder, stand_in.shirt, stand_in.kicks) == (holder, holder[1], 0)
    play(match, stand_in, Stick(kick=kick), 1)
    play(match, stand_in, Stick(), 8)
    record = match.record()
    (event,) = record.events[
        (record.events["tick"] == stand_in.last_kick) & (record.events["type"] == kind)
    ]
    assert (record.shirts[event["player"]], stand_in.kicks) == (holder, 1)


def test_one_who_roams_leaves_the_keeper_and_others_shirts_alone():
    match, stand_in = started(), StandIn(HOME)
    *taken, free = match.on_pitch(HOME)[1:]
    play(match, stand_in, Stick(chase=1), 30, taken)
    assert stand_in.shirt == free
