"""What happens in the course of a season."""

import contextlib
import functools
import sqlite3
import sys
import threading
import time
from pathlib import Path

import pytest
from league_samples import played, quick_match, saved, small_league, statistics_rows

from bunraku.motion import BunrakuError
from bunraku.sim import league as L
from bunraku.sim.log import decode_match
from bunraku.sim.record import EventType, Outcome
from bunraku.sim.teams import Duties, Rule, Tactics


def fielded(db, fixture, club):
    return decode_match(L.get_log(db, fixture.id)).teams[fixture.away == club]


def test_the_coachs_orders_and_training_reach_the_engine(sqlite):
    club = small_league(sqlite, 2, legs=4).clubs[0].id
    secret, sheet = L.claim_club(sqlite, club, "Coach"), L.get_club(sqlite, club)
    names = {each.player.shirt: each.player.name for each in sheet.squad}
    orders = L.Orders(
        tactics=Tactics(formation="3-5-2", pressing="high"),
        eleven=(12, 11, *[None] * 8, 2),  # the second keeper, and two out of position
        bench=(10,),
        duties=Duties(captain=12),
        rules=(Rule(minute=60, off=12, on=1),),
        instructions=(L.Instruction(shirt=2, effort="high"),),
        training=L.Training(sessions=("attacking", "attacking", "goalkeeping")),
    )
    tried = L.preview(sqlite, secret, orders)
    assert tried.odds != L.preview(sqlite, secret).odds
    L.set_orders(sqlite, secret, orders)
    assert L.get_odds(sqlite, tried.fixture.id) == tried.odds
    first, second = (fielded(sqlite, each, club) for each in played(sqlite, rounds=2, seed=1))
    assert [each.name for each in first.eleven] == [names[each] for each in tried.line_up.eleven]
    assert [first.eleven[slot].name for slot in (0, 1, 10)] == [names[12], names[11], names[2]]
    assert first.tactics == orders.tactics and first.eleven[10].effort == 1
    assert (first.duties.captain, first.rules[0].off, first.rules[0].on) == (1, 1, 12)
    before, after = (team.eleven[10].skills for team in (first, second))
    assert after == before.but(finishing=before.finishing + 1, dribbling=before.dribbling + 1)
    assert second.eleven[0].skills.keeping == first.eleven[0].skills.keeping + 1
    with pytest.raises(BunrakuError, match="has no shirt 77"):
        L.set_orders(sqlite, secret, L.Orders(bench=(77,)))
    with pytest.raises(ValueError, match="shirt 12 is in the line-up twice"):
        orders.but(bench=(12,))


def test_who_is_sent_off_or_injured_sits_out_and_comes_back(sqlite):
    small_league(sqlite, 2, legs=4, tie_breaks=())
    red = functools.partial(quick_match, cards=[(4, EventType.RED, Outcome.NONE)])
    (first,) = played(sqlite, rounds=1, engine=red, seed=1)
    team = fielded(sqlite, first, first.home)
    L.set_absence(sqlite, first.home, team.eleven[0].name, 1, "injured")
    later = [{p.name for p in fielded(sqlite, each, first.home).players} for each in played(sqlite)]
    assert [team.eleven[4].name in names for names in later] == [False, False, True]
    assert [team.eleven[0].name in names for names in later] == [False, True, True]


def test_a_club_without_eleven_forfeits_until_they_are_back(sqlite):
    club = small_league(sqlite, 2, tie_breaks=()).clubs[0].id
    for each in L.get_club(sqlite, club).squad[10:]:
        L.set_absence(sqlite, club, each.player.name, 1, "injured")
    assert L.preview(sqlite, L.claim_club(sqlite, club, "Coach")).line_up is None
    first, second = played(sqlite)
    assert first.status == f"{'home' if first.home == club else 'away'}_forfeit"
    assert second.status == "played"


def test_a_delayed_match_waits_and_a_forfeit_counts(sqlite):
    season = small_league(sqlite, every=100).current
    late, given_up = L.get_fixtures(sqlite, season, round=1)
    L.delay(sqlite, late.id, late.due + 150)
    L.forfeit(sqlite, given_up.id, "home")
    top = L.get_table(sqlite, season)[0]
    assert (top.club, top.points, top.goals_for) == (given_up.away, 3, 3)
    assert [each.round for each in played(sqlite, due_by=late.due + 149)] == [2, 2]
    assert [each.id for each in played(sqlite, rounds=1)] == [late.id]
    for ruling in (lambda: L.forfeit(sqlite, late.id, "away"), lambda: L.delay(sqlite, late.id, 0)):
        with pytest.raises(BunrakuError, match="already has its result"):
            ruling()
    with pytest.raises(BunrakuError, match="was forfeited"):
        L.get_log(sqlite, given_up.id)


def test_clubs_that_nothing_separates_play_off_for_the_title(sqlite):
    ours = small_league(sqlite, 2)
    *_, last = played(sqlite, engine=functools.partial(quick_match, score=(1, 1)))
    assert last.title == "Play-off" and sorted(last.shoot_out) == [0, 1]
    first, second = L.get_table(sqlite, ours.current)
    assert (first.played, first.points, second.behind_on) == (2, 2, "play_off")
    assert first.club == (last.home, last.away)[last.shoot_out[1]]
    assert L.get_league(sqlite, ours.id).competitions[0].champion == first.club


def test_a_cup_and_a_season_are_played_in_the_order_of_the_calendar(sqlite):
    ours = small_league(sqlite, 5, legs=1, every=100, tie_breaks=())
    cup = L.new_competition(sqlite, ours.id, L.Rules(kind="knockout", every=100), start=1_000_050)
    results = played(sqlite)
    for club in ours.clubs:
        dues = [each.due for each in results if club.id in (each.home, each.away)]
        assert dues == sorted(dues)
    titles = [each.title for each in L.get_fixtures(sqlite, cup)]
    assert titles == ["Quarter-finals", "Semi-finals", "Semi-finals", "Final"]


def test_the_calendar_is_followed_until_the_season_ends_or_it_is_stopped(sqlite):
    small_league(sqlite, 2, start=time.time(), every=1, tie_breaks=())
    with L.Workers(0) as workers:
        early = [time.time() < each.due for each in L.follow(sqlite, workers, engine=quick_match)]
        assert early == [False, False]
        small_league(sqlite, 2, "Next year", start=time.time() + 3e7)
        threading.Timer(0.05, (stop := threading.Event()).set).start()
        assert list(L.follow(sqlite, workers, stop=stop, engine=quick_match)) == []


def test_a_league_fits_odds_of_its_own(sqlite):
    ours = small_league(sqlite, 2)
    usual, goalless = L.get_odds(sqlite, 1), functools.partial(quick_match, score=(0, 0))
    with L.Workers(0) as workers:
        assert L.fit_odds(sqlite, workers, ours.id, 20, engine=goalless).matches == 20
    assert L.get_odds(sqlite, 1).draw > 0.5 > usual.draw


@pytest.mark.parametrize(
    ("column", "cell"), [("Min", "many"), ("Injured", "-1"), ("Player", "A\x1b[2J")]
)
def test_a_bad_row_is_named(tmp_path, column, cell):
    rows = statistics_rows()
    rows[30][column] = cell
    with pytest.raises(BunrakuError, match=r"players\.csv: line 32\b"):
        L.read_entries(saved(tmp_path, rows))


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:port/x",
        "postgresql://me:a@hunter2@127.0.0.1/x",
        "postgresql:/me:hunter2@127.0.0.1/x",
        "oracle://me:hunter2@127.0.0.1/x",
        "mysql+nonsense://me:hunter2@127.0.0.1/x",
        "postgresql://me@127.0.0.1/x?password=hunter2",
        "mysql://me:hunter2@127.0.0.1/x",
    ],
)
def test_a_bad_url_or_a_missing_driver_is_explained_without_the_password(url, monkeypatch):
    for driver in ("psycopg", "pymysql"):
        monkeypatch.setitem(sys.modules, driver, None)  # So nothing can connect anywhere.
    with pytest.raises(BunrakuError, match=r"Give a file|extra \[(mysql|postgresql)\]") as refusal:
        L.Database(url)
    assert "hunter2" not in str(refusal.value)


def test_a_database_of_version_1_opens_and_plays_on(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    with L.Database(tmp_path / "old.db", create=False) as db:
        first, second = L.get_fixtures(db, L.get_league(db, L.find_league(db)).current)
        assert decode_match(L.get_log(db, first.id)).score == first.score == (2, 1)
        mine = L.preview(db, "the secret of version 1")
        assert mine.orders.training.sessions == ("fitness",) and mine.odds.home_goals == 1
        assert [each.id for each in played(db)] == [second.id]
