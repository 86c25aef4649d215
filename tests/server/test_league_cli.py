import json
import sys

import pytest
from league_samples import quick_match, saved, statistics_rows

from bunraku.server.cli import main
from bunraku.sim.log import load_match


@pytest.fixture
def league(monkeypatch, capsys, tmp_path):
    """Runs `bunraku league` in this process. Gives what it printed, or with --json the document."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BUNRAKU_HOME", str(tmp_path / "höme 1"))
    monkeypatch.delenv("BUNRAKU_LEAGUE_DB", raising=False)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["bunraku", "league", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            main()
        out, err = capsys.readouterr()
        assert end.value.code == status, err
        return err if status == 2 else json.loads(out) if "--json" in words else out

    return run


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("bunraku.sim.engine.simulate", quick_match)


def test_a_match_of_the_real_engine_is_stored_written_out_and_rerun(league, tmp_path):
    assert "2 clubs, 40 players" in league("import", "amberwick", "cinder-vale")
    assert (tmp_path / "höme 1" / "league.db").is_file()
    (match,) = league("play", "--rounds", 1, "--workers", 0, "--seed", 3, "--json")
    league("log", match["id"], "-o", "game.match")
    record = load_match(tmp_path / "game.match")
    assert list(record.score) == match["score"] and len(record.period) > 54_000
    assert "the same match" in league("rerun", match["id"])
    table = {row["team"]: row for row in league("table", "--json")}
    home = table[match["home_team"]]
    assert [home["played"], home["goals_for"], home["goals_against"]] == [1, *record.score]


def test_a_managers_season(league, quick, tmp_path, monkeypatch):
    players = saved(tmp_path, statistics_rows())
    league(
        "import", players, "--start", "2027-08-20 18:30", "--every", "2d", "--tie-breaks", "wins"
    )
    assert "Sun 2027-08-22 18:30" in league("fixtures", "--round", 2)
    assert "Fri 2027-08-20 20:00" in league("delay", 1, "+90m")
    first = league("fixtures", "--json")[0]
    assert "3-0 by forfeit" in league("forfeit", 1, first["away_team"].upper())
    league("absent", "Köln", "Jörg Köln 3", "--matches", 12, "--reason", "suspended")
    assert "12, suspended" in league("squad", "köln")
    league("delay", 2, "now")
    assert [each["id"] for each in league("play", "--due", "--workers", 0, "--json")] == [2]
    assert "Played 4. No match is waiting" in league("play", "--workers", 0, "--seed", 1)
    assert "won it. In order of points, wins, seeding." in league("table")
    assert league("scorers", "--top", 1, "--json")[0]["goals"] > 0
    assert "Updated players" in league("import", players)

    cup = ("--kind", "knockout", "--start", "2020-01-01", "--club", "Köln", "--club", "Koln")
    assert "Cup 1 is drawn" in league("new", *cup)
    assert "Final, match 7: Köln" in league("play", "--when-due", "--workers", 0)
    assert "is a knockout" in league("table", "--competition", "cup 1", status=2)
    assert league("fit", "--matches", 4, "--workers", 0, "--json")["matches"] == 4
    monkeypatch.setattr(
        "bunraku.sim.engine.simulate",
        lambda *teams, **how: quick_match(*teams, **how, score=(9, 8)),
    )
    assert "another match, 9-8 for" in league("rerun", 2, status=3)

    league("import", "amberwick", "cinder-vale", "--league", "Second")
    assert [each["name"] for each in league("list", "--json")] == ["players", "Second"]
    assert "several leagues" in league("table", status=2)
    league("release", "Amberwick", "--league", "second")


def test_a_refused_import_names_its_row_and_changes_nothing(league, tmp_path):
    rows = statistics_rows()
    league("import", saved(tmp_path, rows), "--db", "a.db")
    before = (tmp_path / "a.db").read_bytes()
    assert "None of these clubs" in league("import", "amberwick", "--db", "a.db", status=2)
    rows[50]["Gls"] = "two"
    for db in ("a.db", "b.db"):
        refusal = league("import", saved(tmp_path, rows), "--db", db, status=2)
        assert "players.csv: line 52, column Gls" in refusal
    assert (tmp_path / "a.db").read_bytes() == before and not (tmp_path / "b.db").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("table --db absent.db", "absent.db: there is no league here"),
        ("table --db notes.txt", "notes.txt: the database cannot be used"),
        ("import amberwick cinder-vale --db absent/a.db", "cannot be used"),
        ("import amberwick amberwick --league New", "2 clubs are named Amberwick"),
        ("import amberwick cinder-vale --legs 1", "already drawn"),
        ("new", "Season 1 is not over"),
        ("new --groups 2", "needs 4 clubs, and has 2"),
        ("new --tie-breaks luck", "'luck' is not one of goal_difference"),
        ("new --every often", "--every"),
        ("delay 1 tomorrow", "is not a time"),
        ("delay 1 9999-01-01", "out of range"),
        ("squad Amberwik", "nearest are: Amberwick"),
        ("log 1 -o a.match", "yet to be played"),
        ("log 99 -o a.match", "no fixture 99"),
        ("play --rounds 1 --when-due", "do not go together"),
        ("play --scheduler nonsense", "no Dask scheduler"),
    ],
)
def test_bad_usage_is_explained(league, tmp_path, words, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 99)
    league("import", "amberwick", "cinder-vale")
    assert cause in league(*words.split(), status=2)
    assert not (tmp_path / "absent.db").exists()
