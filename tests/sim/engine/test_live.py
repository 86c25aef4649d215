"""A player taken over from outside."""

import math
import random

import numpy as np
import pytest
from random_matches import faults

from bunraku.motion import BunrakuError
from bunraku.sim.engine import Match, Pass, Run, Shoot, Tackle
from bunraku.sim.log import save_match
from bunraku.sim.record import AWAY, HOME, Behaviour, EventType, Outcome, Technique
from bunraku.sim.teams import default_teams


@pytest.fixture
def match():
    started = Match(*default_teams(), seed=5)
    started.step(200)
    return started


def now(match, column):
    """His place and the ball's, (2,) each."""
    row = match.record(since=match.tick - 1)
    return row.players[0, column], row.ball[0, :2]


def wait_for_holder(match):
    while not (match.holder and match.holder[1] != 1):
        match.step()
    side, shirt = match.holder
    return side, shirt, match.record(since=match.tick).shirts.index((side, shirt))


def test_he_runs_as_told_and_his_agent_takes_him_back(match):
    match.intend(HOME, 3, Run(0.0, -3.0))
    match.step(20)
    before = now(match, 2)[0]
    match.step(10)
    assert now(match, 2)[0] - before == pytest.approx((0, -3), abs=0.3)
    match.intend(HOME, 3, None)
    match.step(5)
    assert match.record(player_intentions=True).behaviours[-1, 2] != Behaviour.NONE


@pytest.mark.parametrize(
    ("intention", "kind", "technique"),
    [
        (Shoot(2.0), EventType.SHOT, Technique.GROUND),
        (Pass(np.zeros(2, np.float32)), EventType.PASS, Technique.GROUND),
        (Pass(1), EventType.PASS, Technique.GROUND),
        (Pass((0.0, 30.0), lofted=True), EventType.PASS, Technique.LOFTED),
    ],
)
def test_he_kicks_in_the_next_tick(match, intention, kind, technique):
    side, shirt, column = wait_for_holder(match)
    match.intend(side, shirt, intention)
    match.step()
    kick = match.record(since=match.tick - 1).events[-1]
    assert (kick["type"], kick["player"], kick["technique"]) == (kind, column, technique)


def test_he_can_chase_and_win_the_ball(match):
    for _ in range(1500):
        place, ball = now(match, 6)
        match.intend(HOME, 7, Run(*(3 * (ball - place))))
        match.intend(HOME, 7, Pass(10) if match.holder == (HOME, 7) else Tackle())
        match.step()
    events = match.record(since=200).events
    his = events[events["player"] == 6]
    assert Outcome.WON in his["outcome"] and EventType.PASS in his["type"]


def test_a_match_ends_whatever_performers_do(match):
    draw = random.Random(1)
    while not match.over:
        wild = draw.uniform(-200, 200), draw.uniform(-200, 200)
        intention = draw.choice([Run(*wild), Run(), Pass(wild), Shoot(*wild), Tackle(), None])
        row = match.record(since=match.tick - 1)
        side, shirt = row.shirts[draw.choice([0, 4, 9, 11, 15])]
        if shirt in match.on_pitch(side):
            match.intend(side, shirt, intention)
        match.step(60)
    assert not set(faults(match.record())) - {"stalled play"}


def test_rows_read_as_they_come_are_those_of_the_whole(match):
    match.step(50_000)
    part, whole = match.record(since=45_000), match.record()
    assert len(whole.shirts) > 22
    np.testing.assert_array_equal(part.players, whole.players[45_000:])
    goals = whole.events[whole.events["type"] == EventType.GOAL]
    late = goals["side"][goals["tick"] >= 45_000].tolist()
    assert (part.score, part.shoot_out) == ((late.count(HOME), late.count(AWAY)), None)


def test_a_record_without_the_kick_off_is_not_saved_as_a_log_that_nothing_opens(match, tmp_path):
    match.step(300)
    for record in (match.record(since=200), match.record(since=match.tick)):
        assert record.shoot_out is None
        with pytest.raises(BunrakuError, match=r"a\.match: .*kick-off"):
            save_match(record, tmp_path / "a.match")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("side", "shirt", "intention", "message"),
    [
        (AWAY, 40, Run(), "Cinder Vale has no shirt 40.*1, 2, 3"),
        (HOME, 5, Pass(14), "no shirt 14"),
        (HOME, 5, Run(math.nan, 0), "not a number"),
        (HOME, 5, Pass((1, 2, 3)), "3 values for a place"),
        (HOME, 5, Tackle, "no intention"),
        (2, 5, Run(), "No side 2"),
    ],
)
def test_a_bad_intention_is_refused(match, side, shirt, intention, message):
    with pytest.raises(BunrakuError, match=message):
        match.intend(side, shirt, intention)
