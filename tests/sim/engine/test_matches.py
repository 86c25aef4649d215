"""Whole matches: what they add up to, and what the coach can change."""

import random
from dataclasses import fields

import numpy as np
import pytest
from random_matches import faults, random_match

from bunraku.motion import BunrakuError
from bunraku.sim.engine import Match, simulate
from bunraku.sim.engine import match as stepping
from bunraku.sim.engine.reshaping import reshape
from bunraku.sim.record import HOME, Behaviour, EventType, Group, LineGoal, Outcome, Role, Strategy
from bunraku.sim.teams import FORMATIONS, Duties, Rule, built_in_team, default_teams

TEAMS = default_teams()


@pytest.fixture(scope="module")
def records():
    return [simulate(*TEAMS, seed=seed, player_intentions=True) for seed in range(6)]


def of(record, kind, side=None):
    events = record.events[record.events["type"] == kind]
    return events if side is None else events[events["side"] == side]


def assert_same(record, other):
    for field in fields(record):
        if isinstance(value := getattr(record, field.name), np.ndarray):
            assert value.shape == getattr(other, field.name).shape
            for name in value.dtype.names or [...]:
                np.testing.assert_array_equal(value[name], getattr(other, field.name)[name])


@pytest.mark.parametrize(
    ("kind", "low", "high"),
    [
        (EventType.GOAL, 1, 5.5),
        (EventType.SHOT, 18, 34),
        (EventType.PASS, 850, 1100),
        (EventType.CORNER, 5, 15),
        (EventType.THROW_IN, 28, 54),
        (EventType.FOUL, 16, 32),
        (EventType.OFFSIDE, 1, 7),
        (EventType.SUBSTITUTION, 9, 10),
    ],
)
def test_matches_add_up_like_real_ones(records, kind, low, high):
    assert low <= np.mean([len(of(record, kind)) for record in records]) <= high


def test_kicks_and_goals_are_in_the_tracking(records):
    for record in records:
        assert not faults(record)
        passes = of(record, EventType.PASS)
        done = passes[passes["outcome"] == Outcome.COMPLETE]
        for tick, player in ((done["tick"], done["player"]), (done["end_tick"], done["other"])):
            gaps = np.linalg.norm(record.players[tick, player] - record.ball[tick, :2], axis=1)
            assert gaps.max() < 2.5
        assert (abs(record.ball[of(record, EventType.GOAL)["tick"], 0]) > 52.5).all()


def test_every_tier_uses_every_intention(records):
    tiers = ("strategies", "line_goals", "groups", "roles", "behaviours")
    for tier, kinds in zip(tiers, (Strategy, LineGoal, Group, Role, Behaviour), strict=True):
        assert sum(
            np.bincount(getattr(r, tier).ravel(), minlength=len(kinds)) for r in records
        ).all()


def test_one_seed_gives_one_match_however_it_is_stepped(records):
    matches, draw = [Match(*TEAMS, seed=seed) for seed in (0, 1)], random.Random(0)
    while not all(match.over for match in matches):
        draw.choice(matches).step(draw.choice([1, 1, 7, 900]))
    for match, record in zip(matches, records, strict=False):
        assert_same(match.record(player_intentions=True), record)


def test_the_compiled_loop_agrees_with_plain_python(monkeypatch):
    compiled, plain = Match(*TEAMS, seed=3), Match(*TEAMS, seed=3)
    compiled.step(90)
    monkeypatch.setattr(stepping, "play", stepping.play.py_func)
    plain.step(90)
    assert len(of(plain.record(), EventType.PASS)) >= 2
    np.testing.assert_allclose(plain.record().players, compiled.record().players, atol=1e-4)
    np.testing.assert_allclose(plain.record().ball, compiled.record().ball, atol=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_random_teams_finish_their_match(seed):
    assert not faults(random_match(random.Random(seed)))


def test_a_level_cup_tie_goes_to_extra_time_and_a_shoot_out():
    match = Match(*TEAMS, seed=0, cup=True)
    while match._world.period < 5:
        match.step(10)
        match._world.sides[0].goals = match._world.sides[1].goals = 0
    match.step(10**6)
    record = match.record()
    assert match.over and list(np.unique(record.period)) == [1, 2, 3, 4, 5]
    assert 15 <= (record.period == 3).sum() / 600 < 20
    assert len(set(record.shoot_out)) == 2


def test_a_much_stronger_team_has_more_shots():
    strong, weak = built_in_team("heron-athletic"), built_in_team("slatefell-rovers")
    away = [simulate(weak, strong, seed=seed) for seed in range(3)]
    shots = np.bincount(np.concatenate([of(each, EventType.SHOT)["side"] for each in away]))
    assert shots[1] > 1.5 * shots[0]


def test_rules_and_duties_are_followed():
    rules = (Rule(minute=20, off=10, on=17), Rule(minute=45, side="left"))
    home = TEAMS[0].but(rules=rules, duties=Duties(corners=3))
    record = simulate(home, TEAMS[1], seed=2)
    change = of(record, EventType.SUBSTITUTION, HOME)[0]
    assert [record.player(change[who]).shirt for who in ("player", "other")] == [10, 17]
    assert 20 <= change["tick"] / 600 < 25
    takers = [record.player(each).shirt for each in of(record, EventType.CORNER, HOME)["player"]]
    assert takers[0] == 3
    (switch,) = of(record, EventType.TACTICS, HOME)["tick"]
    assert switch == (record.period == 1).sum()
    assert Strategy.ATTACK_RIGHT in record.strategies[:switch, HOME]
    assert Strategy.ATTACK_RIGHT not in record.strategies[switch:, HOME]


def test_a_rule_for_minute_90_acts_in_added_time():
    record = simulate(TEAMS[0].but(rules=(Rule(minute=90, passing="long"),)), TEAMS[1], seed=2)
    (switch,) = of(record, EventType.TACTICS, HOME)["tick"]
    assert 45 <= (switch - (record.period == 1).sum()) / 600 <= 46


def test_a_change_of_formation_keeps_players_on_their_flank():
    match = Match(TEAMS[0].but(rules=(Rule(formation="4-3-3"),)), TEAMS[1], seed=2)
    match.step(3000)
    left_winger, right_winger = match.record().players[:, [5, 8], 1].mean(axis=0)
    assert left_winger > 5 and right_winger < -5


@pytest.mark.parametrize("wanted", FORMATIONS.values(), ids=FORMATIONS)
def test_a_new_formation_is_filled_from_the_back_and_nobody_changes_flank(wanted):
    listed, eleven = FORMATIONS["4-4-2"], TEAMS[0].eleven
    slots = reshape(eleven, listed, wanted)
    assert sorted(slots) == sorted(wanted)
    assert all(old.left * new.left > -0.3 for old, new in zip(listed, slots, strict=True))
    assert reshape([*eleven[:10], None], listed, wanted)[10] == wanted[10]


def test_unknown_weather_is_refused():
    with pytest.raises(BunrakuError, match=r"'fog'.*dry, rain, snow"):
        Match(*TEAMS, seed=0, weather="fog")
