"""A show as its performers use it: taught, switched, recorded, dropped on and opened again."""

import io
import json
import time
import zipfile
from urllib.parse import quote

import numpy as np
import pytest
from running import bunraku
from small_show import NAMES, body, frames_until, link, puppet_file, push
from take_samples import read_output

from bunraku.capture import read_take
from bunraku.capture.tracking import TrackingSettings
from bunraku.mapping import Puppet, load_puppet, save_puppet


def eventually(condition, meanwhile=lambda: time.sleep(0.02)):
    end = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < end
        meanwhile()
    return result


def zipped_bar():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in (puppet_file().parent / "bar").iterdir():
            archive.write(path, f"Bär/{path.name}")
    return content.getvalue()


def shown(viewer, pusher, points):
    """The first character's coefficients once it has settled in this pose."""
    for _ in range(40):
        frame = frames_until(viewer, push(pusher, points))[-1]
    return np.frombuffer(frame, "<i2", int.from_bytes(frame[20:22], "little"), 52).astype(float)


def test_a_dropped_model_is_taught_saved_and_there_again_tomorrow(serving, tmp_path):
    show = tmp_path / "my show.toml"
    show.write_text("# Mine.\ncast = []\n\n[[performers]]\nname = 'Ann'  # Left-handed.\n")
    with serving(show) as (server, client), link(server.socket_url("/ws/push/me")) as pusher:
        dropped = client.post("/api/files?name=C:\\models\\bar.ZIP", content=zipped_bar()).json()
        assert dropped == {"name": "Bär", "character": 0, "warnings": [], "faces": []}
        assert not client.get("/api/scene").json()["cast"][0]["taught"]
        state = client.put("/api/studio", json={"performer": 0, "character": 0}).json()
        assert client.post("/api/studio/save", json={"name": "x"}).status_code == 400
        for slot, hands in zip(range(len(state["slots"])), [(0, 0), (1, 0), (0, 1)], strict=False):
            client.post("/api/studio/capture", json={"trigger": "now"})
            eventually(
                lambda slot=slot: client.get("/api/studio").json()["slots"][slot]["captured"],
                lambda hands=hands: push(pusher, body(*hands)),
            )
        assert client.post("/api/actions/next-character").status_code == 400  # It is not saved.
        with link(server.socket_url("/ws/studio")) as watcher:
            assert json.loads(watcher.recv(30))["can_try"]
        assert client.post("/api/studio/save", json={"name": "../<b>Bob"}).json()["saved"]
        assert client.delete("/api/studio").json() == {"type": "closed"}
        client.patch("/api/performers/0", json={"promptness": 0.8})
        assert server.interrupt() in (0, 130)
    assert sorted(path.name for path in tmp_path.glob("puppets/*")) == [
        "Bär.puppet",
        "__b_Bob.puppet",
    ]
    assert "# Mine." in show.read_text() and "# Left-handed." in show.read_text()

    with serving(show) as (server, client):
        scene = client.get("/api/scene").json()
        (ann,) = scene["performers"]
        assert (ann["name"], ann["promptness"]) == ("Ann", 0.8)
        assert [scene["cast"][each]["name"] for each in ann["characters"]] == ["../<b>Bob"]
        reopened = client.put("/api/studio", json={"performer": 0, "character": 1}).json()
        assert reopened["saved"] and all(slot["captured"] for slot in reopened["slots"])


def test_a_take_is_recorded_listed_scrubbed_and_cast_again(serving, home):
    with (
        serving("--source", "push:me", "--puppet", puppet_file()) as (server, client),
        link(server.socket_url("/ws/push/me")) as pusher,
        link(server.socket_url("/ws/view?rate=1000")) as viewer,
    ):
        assert "Recording" in bunraku("control", "record", "--port", server.port).stdout
        for frame in range(120):
            last = push(pusher, body(frame / 119))
        frames_until(viewer, last)
        assert client.post("/api/actions/record").json()["recording"] is None
        (take,) = client.get("/api/takes").json()
        path = home / "takes" / take["name"]
        assert read_take(path).names == NAMES and len(read_take(path)) == 120
        assert {type(each) for each in read_output(path)} == {str, bytes}

        change = {"take": take["name"], "paused": True, "position_s": 1.0}
        assert client.patch("/api/performers/0", json=change).json()["performers"][0]["take"]
        playhead = client.get("/api/status").json()["performers"][0]["playhead"]
        assert playhead == pytest.approx({"position_s": 1, "seconds": 2, "paused": True}, abs=0.01)
        client.patch("/api/performers/0", json={"take": ""})
        assert client.patch("/api/performers/0", json={"paused": True}).status_code == 400
        frames_until(viewer, push(pusher))

        export = f"/api/takes/{take['name']}/export"
        cast_again = np.load(io.BytesIO(client.get(f"{export}?format=npz&character=0").content))
        assert cast_again["vertices"][-1, -4:, 2].mean() == pytest.approx(0.4, abs=0.02)
        assert client.get(f"{export}?format=bvh").text.startswith("HIERARCHY")
        assert client.get("/api/takes/..%2Fshow.toml").status_code == 404


@pytest.mark.slow
def test_performers_share_the_stage_and_swap_and_recentre(serving):
    cast = ("--puppet", puppet_file(), "--puppet", puppet_file())
    with (
        serving("--source", "push:me", *cast) as (server, client),
        link(server.socket_url("/ws/push/me")) as pusher,
        link(server.socket_url("/ws/view?rate=1000")) as viewer,
    ):
        rest, lifted = shown(viewer, pusher, body()), shown(viewer, pusher, body(0.5))
        client.post("/api/actions/recentre")
        assert (
            np.abs(shown(viewer, pusher, body(0.5)) - rest).max()
            < 0.1 * np.abs(lifted - rest).max()
        )

        def staged():
            return [each["characters"] for each in client.get("/api/scene").json()["performers"]]

        client.post("/api/performers", json={"name": "Ben", "source": "push:ben"})
        assert staged() == [[0], [1]]
        with link(server.socket_url("/ws/push/ben")) as second:
            assert frames_until(viewer, push(second))[-1][2] == 2
        client.post("/api/actions/next-character")
        done = bunraku("control", "character", "BAR", "--performer", "ben", "--port", server.port)
        assert done.returncode == 0 and staged() == [[1], [0]]
        done = bunraku("control", "character", "cow", "--port", server.port)
        assert done.returncode == 2 and "The show has bar, bar 2." in done.stderr
        for source in ("push:me", str(puppet_file().with_name("walk.trc"))):
            assert client.patch("/api/performers/1", json={"source": source}).status_code == 400
        assert (
            client.patch("/api/performers/1", json={"promptness": 7})
            .json()["detail"]
            .startswith("In promptness")
        )
        assert client.delete("/api/performers/1").status_code == 200
        assert client.delete("/api/performers/0").status_code == 400


def test_a_bad_drop_is_explained_and_leaves_nothing(serving, home):
    good = puppet_file().with_name("walk.trc").read_bytes()
    bad = {
        "a.glb": b"junk",
        "b.zip": b"junk",
        "c.c3d": b"",
        "d.exe": b"x",
        "e.puppet": b"PK",
        "f.mp4": b"x",
    }
    with serving("--source", "push:me") as (_, client):
        for name, content in bad.items():
            answer = client.post("/api/files", params={"name": name}, content=content)
            assert answer.status_code == 400 and answer.json()["detail"].startswith(name)
        assert not [path for path in home.rglob("*") if path.is_file()]
        names = [client.post("/api/files?name=../w.trc", content=good).json()["name"] for _ in "12"]
        assert names == ["w.trc", "w 2.trc"]


def test_an_existing_take_is_never_overwritten(home, tmp_path):
    (take := tmp_path / "take.mcap").write_bytes(b"precious")
    done = bunraku("serve", "--source", "push:me", "--record", take, "--no-browser")
    assert done.returncode == 2 and "never overwritten" in done.stderr
    assert take.read_bytes() == b"precious"


@pytest.mark.slow
def test_a_take_keeps_each_performer_and_their_recentring(serving):
    with (
        serving("--source", "push:me", "--puppet", puppet_file()) as (server, client),
        link(server.socket_url("/ws/push/me")) as ann,
        link(server.socket_url("/ws/view?rate=1000")) as viewer,
    ):
        client.post("/api/actions/record")
        assert "No frames came" in client.post("/api/actions/record").json()["notice"]
        client.post("/api/performers", json={"name": "Ben", "source": "push:ben"})
        client.post("/api/actions/record")
        with link(server.socket_url("/ws/push/ben")) as ben:
            shown(viewer, ben, body(0, 1))
        shown(viewer, ann, body(1))
        client.post("/api/actions/recentre?performer=0")
        shown(viewer, ann, body(1))
        client.post("/api/actions/record")
        tops = {}
        for take in client.get("/api/takes").json():
            route = f"/api/takes/{quote(take['name'])}/export?format=npz&character=0"
            vertices = np.load(io.BytesIO(client.get(route).content))["vertices"]
            tops[take["name"].partition("#")[2]] = vertices[[30, -1], -4:].mean(axis=1)[:, ::2]
    assert tops["Ben"] == pytest.approx(np.array([[0.4, 0], [0.4, 0]]), abs=0.02)
    assert tops["Performer"] == pytest.approx(np.array([[0, 0.4], [0, 0]]), abs=0.02)


@pytest.mark.slow
def test_names_and_numbers_outlast_a_restart(serving, tmp_path):
    (show := tmp_path / "show.toml").write_text("cast = []")
    puppet, casts = load_puppet(puppet_file()), []
    with serving(show) as (server, client):
        for name in ("pet", "pet", "Sheep", "ant"):
            save_puppet(
                puppet.named(name) if casts else Puppet(puppet.named(name).repertoire),
                tmp_path / "x",
            )
            casts.append(
                client.post("/api/files?name=x.puppet", content=(tmp_path / "x").read_bytes())
            )
        today = client.get("/api/scene").json()["cast"]
        server.interrupt()
    with serving(show) as (_, client):
        again = client.get("/api/scene").json()["cast"]
    wanted = [("pet", False), ("pet 2", True), ("Sheep 2", True), ("ant", True)]
    assert [[(each["name"], each["taught"]) for each in cast] for cast in (today, again)] == [
        wanted
    ] * 2


def test_a_puppet_brings_the_tracking_that_taught_it(serving, tmp_path):
    hands = TrackingSettings(("hands",), mirror=False)
    save_puppet(load_puppet(puppet_file()).tracked(hands), by_hand := tmp_path / "hand.puppet")
    with serving("--source", "push:me", "--puppet", by_hand, "--puppet", puppet_file()) as (
        _,
        client,
    ):
        for parts, mirror in ((["hands"], False), (["body"], True)):
            tracking = client.get("/api/scene").json()["performers"][0]["tracking"]
            assert (tracking["parts"], tracking["mirror"]) == (parts, mirror)
            client.post("/api/actions/next-character")
