"""One server: a folder is indexed and searched, and moves fire the show's actions."""

import json
import time
import tomllib

import httpx
import numpy as np
import pytest
from running import running
from small_show import frames_until, link

from bunraku.capture import read_take, write_motion
from bunraku.characters.cast.human import make_move
from bunraku.library.retrieval import Templates
from bunraku.motion.chaining import chain

SHOW = """cast = ["caterpillar", "horse"]

[[performers]]
name = "Ann"  # Mine.
bindings = [{ template = "kick", action = "character", name = "horse" }]
"""
TAKE, OTHER = "library/files/Tag 1/Übung.bvh", "takes/other.bvh"


def eventually(condition):
    end = time.monotonic() + 200
    while not (result := condition()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return result


def indexed(client):
    client.post("/api/library/refresh")
    eventually(lambda: not client.get("/api/library/news").json()["doing"])
    return client.get("/api/library").json()


def performer(client):
    return client.get("/api/scene").json()["performers"][0]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("show")
    (root / "show.toml").write_text(SHOW)
    for folder in ("library", "takes"):
        (root / folder).mkdir()
    moves = {name: [make_move(name).to_take()] for name in ("kick", "squat")}
    Templates.learn(moves).save(root / "library" / "moves.templates")
    write_motion(chain([make_move("wave", seed=2), make_move("squat", seed=2)]), root / OTHER)
    return root


@pytest.fixture(scope="module")
def server(root):
    with running("serve", root / "show.toml") as server:
        yield server
        assert "Traceback" not in server.output()


@pytest.fixture(scope="module")
def client(server, tmp_path_factory):
    path = tmp_path_factory.mktemp("mine") / "take.bvh"
    write_motion(chain([make_move(name, seed=1) for name in ("squat", "wave")]), path)
    files = [("Tag 1/Übung.BVH", path.read_bytes())] * 2 + [("../../bad.c3d", b"no motion")]
    with httpx.Client(base_url=server.url, timeout=300, trust_env=False) as client:
        for name, content in files:
            client.post("/api/library/files", params={"file": name}, content=content)
        indexed(client)
        yield client


@pytest.fixture(scope="module")
def do(server):
    """Perform a move and then stand still. Each frame is waited for, so none is passed over."""
    clock = iter(1.7e9 + np.arange(10**5) / 20)

    def perform(name):
        take = make_move(name, seed=3).to_take()
        for at in [*range(0, len(take), 3), *[-1] * 30]:
            t, points = float(next(clock)), take.points[at].tolist()
            pusher.send(json.dumps({"t": t, "names": take.names, "points": points}))
            frames_until(viewer, t)

    with link(server.socket_url("/ws/push/me")) as pusher:  # noqa: SIM117
        with link(server.socket_url("/ws/view?rate=240"), max_queue=None) as viewer:
            yield perform


@pytest.mark.slow
def test_a_binding_from_the_file_fires_with_no_page_open(client, do):
    assert performer(client)["characters"] == [0]
    eventually(lambda: do("kick") or performer(client)["characters"] == [1])


def test_a_broken_file_is_skipped_and_nothing_leaves_the_library(client, root):
    held = client.get("/api/library").json()
    assert sorted(held["takes"]) == [TAKE, OTHER]
    ((name, cause),) = held["skipped"].items()
    assert name == "library/files/_/_/bad.c3d" and cause and str(root) not in cause
    for outside in ("show.toml", OTHER, "library/files", "library/files/.."):
        assert client.delete("/api/library/files", params={"file": outside}).status_code == 404
    assert client.post("/api/library/files?file=a.exe", content=b"x").status_code == 400
    client.delete("/api/library/files", params={"file": "library/files/_"})
    assert indexed(client)["skipped"] == {} and not (root / "library/files/_").exists()


def test_an_annotated_span_finds_its_like_which_is_exported(client, tmp_path):
    (span,) = client.get("/api/library/spans", params={"file": TAKE}).json()
    assert span["name"] == "squat" and span["start"] < 8
    query = {"file": TAKE, "start": span["start"], "end": span["end"]}
    answer = client.post("/api/library/search", json={"query": query}).json()
    hit, moving = answer["hits"][0], answer["query"]
    assert span["start"] < moving["start"] < moving["end"] < span["end"]
    steps = hit["end"] - hit["start"]
    assert hit["file"] == OTHER and hit["start"] > 30
    assert hit["path"][-1] == [steps - 1, moving["end"] - moving["start"] - 1]
    part = {key: hit[key] for key in query}
    joints = client.get("/api/library/arrays/joints", params=part).content
    assert np.ptp(np.frombuffer(joints, "<f4").reshape(steps, 15, 3)[:, 0, 1]) > 0.25
    (path := tmp_path / "hit.c3d").write_bytes(
        client.get("/api/library/export/c3d", params=part).content
    )
    assert len(read_take(path)) == pytest.approx(4 * steps, abs=4)
    narrowed = client.post("/api/library/search", json={"query": query, "without": ["takes"]})
    assert OTHER not in narrowed.text and narrowed.is_success
    for wrong in ({"end": 10**6}, {"file": "show.toml"}):
        assert client.post("/api/library/search", json={"query": query | wrong}).status_code == 400


def test_a_performed_move_is_found_learnt_and_bound(client, server, do, root):
    with link(server.socket_url("/ws/library"), max_queue=None) as page:
        page.recv(200)
        do("wave")
        kept = client.post("/api/library/performed?seconds=4").json()
    query = kept | {"end": kept["end"] - 20}
    hits = client.post("/api/library/search", json={"query": query}).json()["hits"][:2]
    assert sorted((hit["file"], hit["start"] > 30) for hit in hits) == [
        (TAKE, True),
        (OTHER, False),
    ]
    client.post("/api/library/templates", json={"name": "hello", "examples": [query, *hits]})

    on_stage = performer(client)["characters"]
    bindings = [
        {"template": "hello", "action": "mood", "name": "surprise"},
        {"template": "hello", "action": "play", "name": TAKE, "end_s": 2.0},
        {"template": "hello", "action": "character", "name": "caterpillar", "belief": 1.0},
    ]
    for wrong in ({"template": "hop"}, {"name": "glee"}, {"action": "play", "name": "show.toml"}):
        assert client.put("/api/performers/0/bindings", json=[bindings[0] | wrong]).is_client_error
    assert client.put("/api/performers/0/bindings", json=bindings).is_success
    take = make_move("wave", seed=4).to_take()
    with link(server.socket_url("/ws/push/me")) as pusher:
        for at in range(0, len(take), 3):  # It ends with silence, and no later frame.
            points = take.points[at].tolist()
            pusher.send(json.dumps({"t": 1.8e9 + at / 60, "names": take.names, "points": points}))
            time.sleep(0.02)

    def playhead():
        return client.get("/api/status").json()["performers"][0]["playhead"]

    assert eventually(playhead)["seconds"] == pytest.approx(2, abs=0.1)
    assert performer(client)["mood"] == {"surprise": 1.0}
    assert performer(client)["characters"] == on_stage
    eventually(lambda: not playhead())

    def in_file():
        return tomllib.loads((root / "show.toml").read_text())["performers"][0]["bindings"]

    eventually(lambda: in_file() == bindings)
    client.delete("/api/library/templates?name=hello")
    eventually(lambda: in_file() == [])
    assert "# Mine." in (root / "show.toml").read_text()
    eventually(lambda: client.post("/api/library/performed").is_client_error)  # Nobody is watched.


def test_a_take_that_has_left_the_folder_is_named(client, root):
    (root / OTHER).unlink()
    held = indexed(client)
    assert held["gone"] == [OTHER] and list(held["takes"]) == [TAKE]
