"""Scenes set by hand, and then played by the compiled engine."""

import numpy as np
import pytest

from bunraku.sim.engine import Match, Pass, Run
from bunraku.sim.engine.soccer.laws.offences import call_foul
from bunraku.sim.engine.soccer.play.touches import take_ball
from bunraku.sim.engine.timekeeper import is_decided
from bunraku.sim.record import AWAY, HOME, NOBODY, EventType, Outcome, Technique
from bunraku.sim.teams import Position, default_teams


class Scene:
    """Everyone stands still near the halfway line, but for those placed. Home attacks +x."""

    def __init__(self, seed=0, **places):
        self.match = Match(*default_teams(), seed=seed)
        self.match.step(60)
        self.world, self.start = self.match._world, self.match.tick
        for side, name in enumerate(("home", "away")):
            for shirt in range(1, 12):
                body = self.body(side, shirt)
                body.at = places.get(f"{name}{shirt}", complex(-2 * shirt, 20 + 4 * side))
                body.velocity, body.busy_until, body.offside = 0, 0, False
                self.match.intend(side, shirt, Run())

    def body(self, side, shirt):
        return self.world.sides[side].players[shirt - 1]

    def give(self, side, shirt):
        self.world.ball.at, self.world.ball.open_kick = self.body(side, shirt).at, NOBODY
        take_ball(self.world, self.body(side, shirt))

    def send(self, side, at, velocity, height=0.11, climb=0.0):
        self.give(side, 9)
        ball = self.world.ball
        ball.holder, ball.at, ball.velocity = NOBODY, at, velocity
        ball.height, ball.climb = height, climb

    def play(self, ticks, release=False):
        for side, shirt in np.ndindex(2, 11 * release):
            self.match.intend(side, shirt + 1, None)
        self.match.step(ticks)
        return self.match.record(since=self.start).events


def first(events, kind):
    return events[events["type"] == kind][0]


@pytest.mark.parametrize(
    ("last", "at", "velocity", "restart", "side"),
    [
        (HOME, 10 - 30j, -10j, EventType.THROW_IN, AWAY),
        (HOME, 48 + 10j, 12, EventType.GOAL_KICK, AWAY),
        (AWAY, 48 + 10j, 12, EventType.CORNER, HOME),
        (HOME, 48 + 1j, 12, EventType.KICK_OFF, AWAY),
    ],
)
def test_a_ball_over_a_line_brings_its_restart(last, at, velocity, restart, side):
    scene = Scene()
    scene.send(last, at, velocity)
    scene.play(10)
    events = scene.play(1200, release=True)
    kick = first(events, EventType.PASS)
    assert (first(events, restart)["side"], first(events, restart)["tick"]) == (side, kick["tick"])


def test_a_ball_that_stops_all_but_over_the_line_is_fetched():
    scene = Scene()
    scene.send(HOME, -5 - 34.105j, 0)
    assert EventType.PASS in scene.play(400, release=True)["type"]


def test_an_own_goal_counts_for_the_other_side():
    scene = Scene()
    scene.send(AWAY, 48 + 0j, 12)
    goal = first(scene.play(10), EventType.GOAL)
    assert (goal["side"], goal["outcome"], scene.match.score) == (HOME, Outcome.OWN_GOAL, (1, 0))


@pytest.mark.parametrize(("y", "height", "climb"), [(3.72, 0.11, 0.0), (0.0, 2.5, 0.6)])
def test_the_ball_comes_back_off_post_and_bar(y, height, climb):
    scene = Scene()
    scene.send(HOME, complex(50, y), 20, height, climb)
    assert EventType.WOODWORK in scene.play(5)["type"]
    assert scene.world.in_play and scene.world.ball.velocity.real < -5


@pytest.mark.parametrize(("defender_x", "offside"), [(24, True), (27, False)])
def test_offside_is_judged_at_the_kick(defender_x, offside):
    scene = Scene(home7=20 + 0j, home10=26 + 0j, away1=50 + 0j, away2=complex(defender_x, 15))
    scene.give(HOME, 7)
    scene.match.intend(HOME, 7, Pass(10))
    events = scene.play(12)
    assert (EventType.OFFSIDE in events["type"]) == offside
    assert (first(events, EventType.PASS)["outcome"] == Outcome.COMPLETE) != offside


def test_a_foul_in_the_box_is_a_penalty():
    scene = Scene(home10=42 + 5j, away3=43 + 5j)
    call_foul(scene.world, scene.body(AWAY, 3), scene.body(HOME, 10), Technique.STANDING)
    events = scene.play(1500, release=True)
    shot = first(events, EventType.SHOT)
    assert shot["tick"] == first(events, EventType.PENALTY)["tick"]
    assert (shot["x"], shot["y"]) == pytest.approx((41.5, 0), abs=0.1)


def test_an_advantage_that_does_not_come_is_called_back():
    scene = Scene(home10=5 + 5j, away3=6 + 5j)
    advantage = scene.world.advantage
    advantage.until, advantage.side, advantage.at = scene.start + 25, HOME, 5 + 5j
    scene.give(AWAY, 3)
    free_kick = first(scene.play(600, release=True), EventType.FREE_KICK)
    assert (free_kick["side"], free_kick["x"]) == (HOME, pytest.approx(5, abs=0.1))


def test_a_keeper_sent_off_is_replaced_from_the_bench_at_the_cost_of_a_forward():
    scene = Scene(away1=50 + 0j)
    scene.body(AWAY, 1).booked, scene.body(AWAY, 1).card_due = True, 1
    scene.send(HOME, 10 - 32j, -10j)
    scene.play(1, release=True)
    events, record = scene.play(1200), scene.match.record()
    assert first(events, EventType.RED)["outcome"] == Outcome.SECOND_YELLOW
    change = first(events, EventType.SUBSTITUTION)
    assert record.player(change["player"]).position == Position.FORWARD
    assert record.player(change["other"]).position == Position.KEEPER
    assert np.isfinite(record.players[-1, :, 0]).sum() == 21
    assert record.players[first(events, EventType.THROW_IN)["tick"], change["other"], 0] > 20


@pytest.mark.parametrize(
    ("kicks", "decided"),
    [("101010", True), ("10101", False), ("1111111110", True), ("11111111111", False),
     ("111111111101", True), ("111111110", False), ("011111110", True)],
)  # fmt: skip
def test_a_shoot_out_ends_when_a_side_cannot_catch_up(kicks, decided):
    assert is_decided([kick == "1" for kick in kicks]) == decided
