import json
from pathlib import Path

import pytest
from running import bunraku
from typer.testing import CliRunner

from bunraku.capture import write_motion
from bunraku.characters.cast.human import make_move
from bunraku.motion import BunrakuError, BunrakuWarning
from bunraku.server.cli.library import commands


def run(*words):
    return CliRunner().invoke(commands, [*map(str, words)], catch_exceptions=False).stdout


def ask(*words):
    return json.loads(run(*words, "--json"))


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library") / "takes"
    (folder / "skeletons").mkdir(parents=True)
    for kind in ("squat", "kick"):
        (folder / kind).mkdir()
        for seed in (1, 2):
            write_motion(make_move(kind, seed=seed), folder / kind / f"{seed}.bvh")
    write_motion(make_move("kick", seed=5, tempo=1.2, mirrored=True), folder.parent / "query.bvh")
    return folder


def test_index_and_search(takes, tmp_path):
    library, query = tmp_path / "library", takes.parent / "query.bvh"
    assert len(ask("index", takes, "-o", library)["added"]) == 4
    assert ask("index", takes, "-o", library)["added"] == []
    (answer,) = ask("search", library, query, "--top", 2, "--mirror")
    assert answer["query"] == str(query) and answer["ms"] > 0
    assert [(Path(h["file"]).parent.name, h["mirrored"]) for h in answer["hits"]] == [
        ("kick", True)
    ] * 2
    squat = takes / "squat" / "1.bvh"
    options = ("--start", 40, "--end", 120, "--features", "lower,whole", "--tolerance", 0)
    first = ask("search", library, squat, *options)[0]["hits"][0]
    assert (first["file"], first["start"], first["end"]) == (str(squat), 40, 120)
    assert "(mirrored)" in run("search", library, query, "--mirror")
    assert ask("index", query, "-o", library, "--add")["files"] == 5
    assert len(ask("index", takes / "kick", "-o", library)["removed"]) == 3


def test_learn_and_annotate(takes, tmp_path):
    templates, query = tmp_path / "moves.templates", takes.parent / "query.bvh"
    assert [each["class"] for each in ask("learn", takes, "-o", templates)] == ["kick", "squat"]
    (answer,) = ask("annotate", query, "--templates", templates, "--mirror")
    assert [span["class"] for span in answer["spans"]] == ["kick"]
    assert "nothing found" in run("annotate", query, "--templates", templates, "--belief", 1)
    with pytest.raises(BunrakuError, match=r"absent\.bvh: no such file"):
        run("annotate", query, "absent.bvh", "--templates", templates)
    with (
        pytest.warns(BunrakuWarning, match="no class's"),
        pytest.raises(BunrakuError, match="no class"),
    ):
        run("learn", takes / "kick", "-o", templates)


def test_broken_and_moved_files_are_named(takes, tmp_path):
    library, query = tmp_path / "library", takes.parent / "query.bvh"
    (tmp_path / "good.bvh").write_bytes(query.read_bytes())
    (tmp_path / "bad.c3d").write_bytes(b"not motion")
    done = bunraku("library", "index", tmp_path, "-o", library, "--json")
    assert done.returncode == 0 and "bad.c3d" in done.stderr
    assert [Path(each["file"]).name for each in json.loads(done.stdout)["skipped"]] == ["bad.c3d"]
    (tmp_path / "good.bvh").unlink()
    with pytest.warns(BunrakuWarning, match=r"moved or gone: .*good\.bvh"):
        assert ask("search", library, query)[0]["hits"]
    before = library.read_bytes()
    with pytest.warns(BunrakuWarning), pytest.raises(BunrakuError, match="holds no take"):
        run("index", tmp_path, "-o", library)
    assert library.read_bytes() == before


@pytest.mark.parametrize("command", ["index", "learn"])
def test_a_take_is_never_overwritten(takes, command):
    with pytest.raises(BunrakuError, match="this is not a"):
        run(command, takes, "-o", takes / "kick" / "1.bvh")
