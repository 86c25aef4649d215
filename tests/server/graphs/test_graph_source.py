"""A graph as a source, and its dance on a clock that the test turns."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from websockets.sync.client import connect

from bunraku.capture.tracking import TrackingSettings
from bunraku.characters.cast.human import make_move
from bunraku.library import graphs
from bunraku.mapping import Puppeteer
from bunraku.motion import BunrakuError
from bunraku.server.graphs import dance as dances
from bunraku.server.graphs.project import built_in
from bunraku.server.graphs.source import graph_spec
from bunraku.server.messages.graphs import GraphPlay
from bunraku.server.opening import open_feed, prepare


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    graphs.save(built_in().graph(), path := tmp_path_factory.mktemp("graphs") / "dance.graph")
    return path


@pytest.fixture
def wait(monkeypatch):
    """Let so many seconds pass, and return the first dancer's frame."""
    clock = SimpleNamespace(t=0.0)
    monkeypatch.setattr(dances, "time", SimpleNamespace(monotonic=lambda: clock.t))

    def after(dance, seconds):
        clock.t += seconds
        return dance.now()[0]

    return after


def test_a_spec_says_all_of_a_play_and_partners_share_their_dance(show, file):
    play = GraphPlay(seed=3, twist=90, couple=True, path=[(1, -2.5), (3, 4)])
    leader, follower = (
        open_feed(graph_spec(file, play, dancer), show, file.parent).source for dancer in (1, 2)
    )
    assert leader.dance.play == play and follower.dance is leader.dance
    assert leader.label == "dance.graph"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("sead=3", "no option 'sead'. Use seed"),
        ("twist=nan", "twist=nan"),
        ("path=1;2", "X,Z"),
        ("dancer=2", "1 to 1"),
        ("live=uper", "upper"),
        ("couple=yes&live=upper", "leader"),
    ],
)
def test_a_bad_option_is_named(show, file, options, why):
    with pytest.raises(BunrakuError, match=f"^dance.graph: .*{why}"):
        open_feed(f"{file}?{options}", show)


def test_it_keeps_time_never_leaps_and_is_steered_as_it_plays(show, file, wait):
    dance = open_feed(f"{file}?seed=1", show).source.dance
    start = wait(dance, 0).t
    assert [wait(dance, 0.05) for _ in range(20)][-1].t - start == pytest.approx(1, abs=0.02)
    assert wait(dance, 60).t - start < 1.15
    assert dance.steer(GraphPlay(seed=1, path=[(6, 6)])) and not dance.steer(GraphPlay(seed=2))
    assert min(np.hypot(*wait(dance, 0.1).centre[::2] - 6) for _ in range(400)) < 1


def test_a_live_performer_raises_the_hand_of_a_walking_graph(show, file, wait):
    feed = open_feed(f"{file}?live=upper&performer=0", show)
    dance, wave = feed.source.dance, make_move("wave").to_take()
    wait(dance, 0)
    assert "No performer" in dance.unheard
    performer = show.add_performer("Ann", open_feed("push:ann", show), TrackingSettings())
    hands = [wave.names.index(side + "Hand") for side in ("Left", "Right")]
    highest = int(wave.points[:, hands, 1].max(axis=1).argmax())
    performer.runner.pipeline.body = wave.frame(highest)
    steps = [wait(dance, 1 / 30) for _ in range(120)][60:]
    chest = wave.names.index("Spine2")
    assert all(step.points[hands, 1].max() > step.points[chest, 1] for step in steps)
    assert steps[-1].nodes[1] is None and len({step.nodes[0] for step in steps}) > 1

    performer.feed = feed
    wait(dance, 0.1)
    assert "is this graph" in dance.unheard


@pytest.mark.slow
def test_a_puppet_that_is_taught_from_the_source_follows_it(show, file, wait):
    source = open_feed(str(file), show).source
    puppeteer = Puppeteer(prepare(Path("caterpillar"), source.take))
    poses = [puppeteer.step(wait(source.dance, 0.1).frame) for _ in range(100)]
    assert np.median([pose.confidence for pose in poses]) > 0.2


def test_serve_plays_a_graph_on_the_human_and_lists_saved_ones(serving, home, file):
    (home / "graphs").mkdir(parents=True)
    (home / "graphs" / "kept.graph").write_bytes(file.read_bytes())
    with serving("--source", f"{file}?seed=3", "--character", "human") as (server, client):
        with connect(server.socket_url("/ws/view"), proxy=None) as socket:
            frames = set()
            while len(frames) < 30:
                if isinstance(message := socket.recv(60), bytes):
                    frames.add(message[24:])
        status = client.get("/api/status").json()["performers"][0]
        assert (status["state"], status["message"]) == ("live", "")
        assert {"source": "kept.graph", "label": "Graph: kept"} in client.get("/api/sources").json()
