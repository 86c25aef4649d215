import json

import numpy as np
import pytest
from typer.testing import CliRunner

from bunraku.capture import read_motion, write_motion
from bunraku.characters.cast.human import make_move
from bunraku.motion import BunrakuError
from bunraku.motion.chaining import chain
from bunraku.motion.chaining.conforming import moved
from bunraku.server.cli.graph import commands

LOW_HANDS = """
from bunraku.library.graphs import Constraint
CONSTRAINTS = [Constraint("low", lambda body: body.joint("LeftHand")[:, 1], high=0.1)]
"""


def run(words):
    return CliRunner().invoke(commands, words, catch_exceptions=False).stdout


def ask(words):
    return json.loads(run(words + " --json"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, walk = tmp_path_factory.mktemp("graph"), chain([make_move("walk", veer=0.6)] * 3)
    write_motion(walk, folder / "walk.bvh")
    write_motion(moved(walk, 0.0, np.array([1.0, 0, 0])), folder / "beside.bvh")
    write_motion(make_move("squat"), folder / "fall.bvh")
    (folder / "low.py").write_text(LOW_HANDS)
    (folder / "twist.toml").write_text('[[constraint]]\nkind = "twist"\nmax = 40\n')
    run(
        [
            "build",
            str(folder / "walk.bvh"),
            "--split",
            "spine",
            "--mirror",
            "-o",
            str(folder / "a.graph"),
        ]
    )
    return folder


@pytest.fixture(autouse=True)
def inside(folder, monkeypatch):
    monkeypatch.chdir(folder)


def test_play_writes_the_clips_own_skeleton_and_heads_for_a_target():
    report = ask(
        "play a.graph --seconds 8 --constraints twist.toml "
        "--max-imbalance 0.3 --target -4,4 -o out.bvh"
    )
    assert report == {"files": ["out.bvh"], "seconds": 8, "softened": [], "falls": []}
    played, walk = read_motion("out.bvh"), read_motion("walk.bvh")
    assert len(played) == 480 and (played.names, played.channels) == (walk.names, walk.channels)
    assert np.linalg.norm(played.translations[:, 0, ::2] - (-4, 4), axis=1).min() < 0.6


def test_couples_on_a_floor_get_a_file_each():
    assert ask("build walk.bvh beside.bvh --couples -o duet.graph")["groups"][0]["kept"] > 0.5
    assert "out-1.trc to out-4.trc" in run(
        "play duet.graph --floor 2 --spacing 9 --seconds 1 -o out.trc"
    )
    first, second = (read_motion(f"out-{at}.trc").points[:, 0] for at in (1, 2))
    assert np.allclose(np.linalg.norm(first - second, axis=1), 1, atol=0.01)


def test_a_fall_is_reported():
    assert ask("play a.graph --seconds 1 --constraints low.py --fall fall.bvh -o out.bvh")[
        "falls"
    ] == [0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("build walk.bvh --split Tail7 -o no.graph", "No joint 'Tail7'"),
        ("build walk.bvh --couples -o no.graph", "make no couples"),
        ("build walk.bvh --cut walk.bvh=a,b -o no.graph", "takes frames"),
        ("build walk.bvh --heading legs=Hips,Spine -o no.graph", "No group 'legs'"),
        ("play walk.bvh -o no.bvh", "not a graph file"),
        ("play a.graph --seconds 0 -o no.bvh", "at least a frame"),
        ("play a.graph --path 1,2,3 -o no.bvh", "X,Z"),
        ("play a.graph --weight run.bvh=2 -o no.bvh", "No clip 'run.bvh'"),
        (
            "play a.graph --constraints low.py -o no.bvh",
            "a.graph: .*Loosen 'low' from 0.1 to about",
        ),
    ],
)
def test_bad_input_is_named_and_writes_nothing(folder, words, message):
    with pytest.raises(BunrakuError, match=message):
        run(words)
    assert not list(folder.glob("no.*"))
