"""All that touches SQL, on SQLite, PostgreSQL and MariaDB. One file, so each server starts once."""

import functools
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from league_samples import played, quick_match, saved, small_league, statistics_rows

from bunraku.motion import BunrakuError, BunrakuWarning
from bunraku.sim import league as L
from bunraku.sim.league import results, schema
from bunraku.sim.league.fixture_list import waiting_games
from bunraku.sim.league.matches import Job, play_match
from bunraku.sim.log import decode_match
from bunraku.sim.teams import default_teams


def everything(db):
    with db.transaction() as connection:
        tables = schema.metadata.sorted_tables
        return [connection.execute(t.select().order_by(*t.primary_key)).all() for t in tables]


def test_the_migration_makes_the_models_tables_once_and_a_newer_version_is_refused(url):
    with ThreadPoolExecutor(3) as threads:
        db, *others = threads.map(L.Database, [url] * 3)
    with db.transaction() as connection:
        options = {"version_table": schema.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == str(schema.VERSION)
        connection.exec_driver_sql(f"UPDATE {schema.VERSION_TABLE} SET version_num = '2'")
    for each in (db, *others):
        each.close()
    with pytest.raises(BunrakuError, match=r"format version 2.*Upgrade"):
        L.Database(url)


def test_a_season_adds_up_from_its_logs_and_leaves_other_leagues_alone(db):
    ours, other = small_league(db), small_league(db, 2, "100% Öther")
    assert len(played(db, ours.id, rounds=2, seed=1)) == 4
    assert {row.played for row in L.get_table(db, ours.current)} == {2}
    assert L.count_waiting(db, ours.id) == 8 and L.count_waiting(db, rounds=1) == 3
    played(db, ours.id)
    points, goals = {club.name: 0 for club in ours.clubs}, 0
    for fixture in L.get_fixtures(db, ours.current):
        record = decode_match(L.get_log(db, fixture.id))
        assert (record.score, record.teams[0].name) == (fixture.score, fixture.home_team)
        assert len(L.get_result(db, fixture.id).goals) == sum(record.score)
        for team, lead in zip(record.teams, (1, -1), strict=True):
            lead *= record.score[0] - record.score[1]
            points[team.name] += 3 * (lead > 0) + (lead == 0)
        goals += sum(record.score) * (fixture.stage == "table")
    table = L.get_table(db, ours.current)
    assert {row.team: row.points for row in table} == points
    assert sum(row.goals for row in L.get_scorers(db, ours.current, 99)) == goals
    assert L.get_league(db, ours.id).competitions[0].champion == table[0].club
    assert L.rerun(db, fixture.id, engine=quick_match) == L.get_log(db, fixture.id)
    assert played(db, ours.id) == [] and L.next_due(db, ours.id) is None
    assert L.get_league(db, other.id) == other and L.next_due(db) == 1_000_000

    assert [row.name for row in L.list_leagues(db)] == ["100% Öther", "Lab League"]
    assert [row.clubs for row in L.list_leagues(db, "% ö")] == [2]
    assert [row.id for row in L.list_leagues(db, after="100% Öther")] == [ours.id]
    assert L.list_leagues(db, "\0") == [] and L.find_league(db, "lab  LEAGUE") == ours.id
    for query in (L.get_league, L.get_table, L.get_club, L.get_result, L.get_log, L.get_odds):
        with pytest.raises(L.NotInLeagueError):
            query(db, 2**70)

    second = L.new_competition(db, ours.id)
    assert [row.club for row in L.get_table(db, second)] == [row.club for row in table]
    with pytest.raises(BunrakuError, match="Season 2 is not over"):
        L.new_competition(db, ours.id)


def test_groups_lead_to_a_knockout_while_two_schedulers_race(db):
    cup = small_league(db, 6, kind="groups", legs=1)
    with ThreadPoolExecutor(2) as threads:
        reported = [each.id for some in threads.map(played, [db, db]) for each in some]
    fixtures, table = L.get_fixtures(db, cup.current), L.get_table(db, cup.current)
    assert sorted(reported) == sorted(each.id for each in fixtures)
    *_, one, other, final = fixtures
    assert [each.title for each in (one, other, final)] == ["Semi-finals", "Semi-finals", "Final"]
    place = {row.club: f"{row.group}{row.position}" for row in table}
    semis = [(place[each.home], place[each.away]) for each in (one, other)]
    assert semis == [("A1", "B2"), ("B1", "A2")]
    home, away = final.shoot_out or final.score
    champion = L.get_league(db, cup.id).competitions[0].champion
    assert champion == (final.home if home > away else final.away)


def test_a_result_is_stored_whole_and_once(db, monkeypatch):
    ours = small_league(db, 2)
    with db.transaction() as connection:
        game = waiting_games(connection, ours.id)[0]
    engine = functools.partial(quick_match, score=(2, 1))
    report = play_match(Job(*default_teams(), 1, engine=engine))
    report = report._replace(log=bytes(range(256)) * 1200)  # as long as that of a cup tie
    before = everything(db)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(results, "move_on", lambda *_: 1 / 0)
        results.store_result(db, ours.id, game, report)
    assert everything(db) == before
    with ThreadPoolExecutor(4) as threads:
        stored = threads.map(lambda _: results.store_result(db, ours.id, game, report), range(4))
    assert sorted(stored) == [False, False, False, True]
    assert L.get_log(db, game.id) == report.log and len(L.get_result(db, game.id).goals) == 3


def test_one_coach_gets_a_club_and_his_secret_reaches_no_other(db):
    ours = small_league(db, 2)
    mine, theirs = (club.id for club in ours.clubs)
    with ThreadPoolExecutor(4) as threads:
        claims = [threads.submit(L.claim_club, db, mine, "<b>Zoë 🦊") for _ in range(4)]
    (secret,) = [each.result() for each in claims if not each.exception()]
    assert all(
        "already has a coach" in str(each.exception() or "already has a coach") for each in claims
    )
    other = L.claim_club(db, theirs, "Other")
    assert secret not in repr(everything(db)) and L.coached_club(db, secret) == mine
    assert L.get_club(db, mine).club.coach == "<b>Zoë 🦊" and L.list_leagues(db)[0].coaches == 2
    before, orders = L.preview(db, other).orders, L.Orders().but(tactics={"formation": "5-4-1"})
    L.set_orders(db, secret, orders)
    assert (L.preview(db, secret).orders, L.preview(db, other).orders) == (orders, before)
    L.release_club(db, mine)
    for wrong in (secret, "", other.swapcase(), "\0\ud800"):
        with pytest.raises(L.NotCoachError):
            L.set_orders(db, wrong, L.Orders())
    with pytest.raises(BunrakuError, match="is no name"):
        L.claim_club(db, mine, "a\0b")


def test_a_weekly_import_keeps_results_shirts_and_orders_and_a_refused_one_nothing(db, tmp_path):
    rows = statistics_rows()
    rows[5]["Injured"] = "4"
    ours = L.import_clubs(db, "Week", L.read_entries(saved(tmp_path, rows))).league
    L.import_clubs(db, "The same squads", L.read_entries(saved(tmp_path, rows)))
    clubs = {club.name: club.id for club in L.get_league(db, ours).clubs}
    assert clubs.keys() == {"Köln", "Koln", "=North 🦊"}

    def squad():
        return {each.player.name: each for each in L.get_club(db, clubs["Köln"]).squad}

    first, secret = squad(), L.claim_club(db, clubs["Köln"], "Coach")
    assert first["Jörg Köln 5"].absence.matches == 4
    stays, goes = (first[f"Jörg Köln {number}"].player.shirt for number in (16, 17))
    L.set_orders(db, secret, L.Orders(eleven=(None,) * 9 + (stays, goes)))
    L.set_absence(db, clubs["Köln"], "jörg köln 7", 9, "suspended")
    results = played(db, ours, rounds=1, seed=1)

    rows = statistics_rows(("Köln", "Koln", "Newcomer"), seed=1)
    rows[17]["Player"] = "A Signing"
    entries, before = L.read_entries(saved(tmp_path, rows)), everything(db)
    with pytest.raises(AttributeError):  # at the last club
        L.import_clubs(db, "week", [*entries[:2], entries[2]._replace(kit=None)])
    assert everything(db) == before
    with pytest.warns(BunrakuWarning, match="=North 🦊, Newcomer"):
        assert not L.import_clubs(db, "week", entries).new
    second = squad()
    assert second["Jörg Köln 16"].untrained != first["Jörg Köln 16"].untrained
    assert all(
        second[name].player.shirt == first[name].player.shirt for name in first.keys() & second
    )
    assert L.preview(db, secret).orders.eleven[-2:] == (stays, None)
    assert second["Jörg Köln 5"].absence is None and second["Jörg Köln 7"].absence
    assert L.get_result(db, results[0].id).fixture == results[0]
    cup = L.new_competition(db, ours, L.Rules(kind="groups", groups=1))
    assert {row.team for row in L.get_table(db, cup)} == {"Köln", "Koln", "Newcomer"}


@pytest.mark.parametrize("kind", ["postgresql", "mysql"])
def test_a_refused_password_is_not_shown(servers, kind):
    wrong = sa.make_url(servers.empty_database(kind, None)).set(password="hunter2")
    with pytest.raises(BunrakuError, match="cannot be used") as refusal:
        L.Database(wrong.render_as_string(hide_password=False))
    assert "hunter2" not in str(refusal.value) and wrong.database in str(refusal.value)
