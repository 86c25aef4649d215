import json
import shutil
from pathlib import Path

import pytest
from running import bunraku
from typer.testing import CliRunner

from bunraku.motion import BunrakuError
from bunraku.server.cli import app
from bunraku.sim.log import load_match

LOG = Path(__file__).parents[1] / "sim" / "log" / "version1.match"


def match(*arguments):
    """In this process, since each start would load the engine anew."""
    result = CliRunner().invoke(app, ["match", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def test_one_seed_gives_one_log_alone_or_in_a_batch(tmp_path):
    (alone,) = match("simulate", "--seed", 4, "-o", tmp_path / "a.match", "--intentions", "--json")
    batch = match("simulate", "--seed", 3, "--count", 2, "-o", tmp_path / "logs", "--json")
    assert [Path(each["file"]).name for each in batch] == ["3.match", "4.match"]
    assert (tmp_path / "a.match").read_bytes() == (tmp_path / "logs" / "4.match").read_bytes()
    assert max(each["bytes"] for each in batch) < 250_000
    assert match("summary", tmp_path / "a.match", "--json") == [alone]
    assert load_match(tmp_path / "a.match", player_intentions=True).roles.any()


def test_an_edited_team_plays_a_cup_tie(tmp_path):
    mine, log = tmp_path / "mine.toml", tmp_path / "a.match"
    match("teams", "amberwick", "-o", mine)
    mine.write_text(mine.read_text("utf-8").replace("Amberwick", "Our Lab"), "utf-8")
    teams = ("--home", mine, "--away", "heron-athletic")
    printed = match("simulate", *teams, "--cup", "--weather", "snow", "-o", log)
    assert "Our Lab" in printed and "Shots on target" in printed
    record = load_match(log)
    assert (record.weather, record.teams[1].name) == ("snow", "Heron Athletic")
    assert len(set(record.shoot_out or record.score)) == 2


def test_exports_are_named_after_their_log(tmp_path):
    written = match("export", LOG, "-o", tmp_path / "new", "--json")
    written += match("export", LOG, "-o", tmp_path / "new", "--format", "metrica", "--json")
    assert sorted(written) == sorted(map(str, (tmp_path / "new").iterdir()))
    parts = [Path(each).name.removeprefix("version1.") for each in written]
    assert parts == ["tracking.csv", "events.csv", "home.csv", "away.csv"]


def test_a_damaged_log_ends_with_status_2_and_writes_nothing(tmp_path):
    (tmp_path / "cut.match").write_bytes(LOG.read_bytes()[:-40])
    result = bunraku("match", "export", tmp_path / "cut.match", "-o", tmp_path / "out")
    assert result.returncode == 2 and "cut.match: the file is damaged" in result.stderr
    assert not (tmp_path / "out").exists()


def test_outputs_that_would_lose_something_are_refused(tmp_path):
    assert len(match("teams", "-o", tmp_path, "--json")) == len(list(tmp_path.iterdir())) == 6
    twin = shutil.copy(LOG, tmp_path)
    for says, *arguments in [
        ("may hold your edits", "teams", "-o", tmp_path),
        ("6 teams need a folder", "teams", "-o", tmp_path / "all.toml"),
        ("would write the same files", "export", LOG, twin, "-o", tmp_path),
        ("cannot be made", "export", LOG, "-o", twin),
        ("2 matches need a folder", "simulate", "--count", 2, "-o", twin),
        (r"ends in \.match", "simulate", "-o", tmp_path / "amberwick.toml"),
        ("no such team", "simulate", "--home", "nobody", "-o", twin),
    ]:
        with pytest.raises(BunrakuError, match=says):
            match(*arguments)
    assert "Amberwick" in match("teams", "-o", tmp_path, "--replace")


def test_a_season_becomes_team_files(tmp_path, real_data):
    clubs = match("teams", real_data / "soccer/players/E0_2425.csv", "-o", tmp_path, "--json")
    assert len(clubs) == 20
    assert match("teams", clubs[0]["file"], "--json")[0]["strength"] == clubs[0]["strength"]
