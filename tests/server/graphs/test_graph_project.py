"""The Graphs page's routes, used as the page uses them."""

import json
from dataclasses import replace

import numpy as np
import pytest
from fastapi.testclient import TestClient

from bunraku.capture import write_motion
from bunraku.library import graphs
from bunraku.motion import Take
from bunraku.server.app import create_app
from bunraku.server.graphs.project import built_in


def unpack(data):
    length = int.from_bytes(data[:4], "little")
    return json.loads(data[4 : 4 + length]), np.frombuffer(data[4 + length :], "<f4").reshape(-1, 3)


@pytest.fixture
def client(show):
    with TestClient(create_app(show)) as opened:
        yield opened


@pytest.fixture
def ask(client):
    def answer(method, path="", body=None, status=200, **query):
        response = client.request(method, f"/api/graphs{path}", json=body, params=query)
        assert response.status_code == status, response.text
        return response.json() if status == 200 else response.json()["detail"]

    return answer


@pytest.fixture
def drop(client, ask, tmp_path):
    def add(motions):
        for name, motion in motions.items():
            write_motion(motion, tmp_path / name)
            content = (tmp_path / name).read_bytes()
            arrival = client.post("/api/graphs/files", params={"name": name}, content=content)
            assert arrival.json()["clip"] == name
        return ask("PUT", "/clips", {"files": list(motions), "fresh": True})

    return add


def test_edits_are_undone_and_a_project_reopens_as_it_was(client, ask, show):
    first = ask("GET")
    lower = first["networks"][0]
    piece = {"group": "lower", "kind": "node", "id": lower["nodes"][3]["id"]}
    head, points = unpack(client.get("/api/graphs/piece", params=piece).content)
    assert len(points) == head["frames"] * head["bodies"][0]["points"]

    pruned = ask("POST", "/deleted", piece)
    assert piece["id"] not in [node["id"] for node in pruned["networks"][0]["nodes"]]
    assert ask("POST", "/history/undo")["networks"] == first["networks"]
    assert ask("POST", "/history/redo")["networks"] == pruned["networks"]

    places = {"upper": {str(lower["nodes"][0]["id"]): [0.25, 0.5]}}
    assert ask("PUT", "/places", {"places": places})["revision"] == ask("GET")["revision"]
    ask("PUT", "/play", {"twist": 70, "path": [[1, 2]]})
    saved = ask("POST", "/save", {"name": "Tap/dance"})
    assert saved["saved"] == ["Tap_dance"] and not saved["unsaved"]
    assert graphs.load(show.folder.root / "graphs" / "Tap_dance.graph").edits.nodes

    assert ask("POST", "/open")["networks"] == first["networks"]
    assert "another project" in ask("POST", "/save", {"name": "Tap_dance"}, 400)
    reopened = ask("POST", "/open", name="Tap_dance")
    for key in ("networks", "settings", "places", "play", "clips"):
        assert reopened[key] == saved[key]
    assert reopened["places"] == places


def test_a_refusal_says_why_and_changes_nothing(client, ask, show):
    before = ask("GET")
    groups = [{"name": "arm", "joints": ["LeftArn"]}]
    assert "LeftArm" in ask("PUT", "/settings", {"groups": groups}, 400)
    assert "no graph" in ask("POST", "/open", status=404, name="elsewhere")
    assert "no couples" in ask("PUT", "/clips", {"files": ["dance"], "couples": True}, 400)
    assert "tail" in ask("PUT", "/play", {"live": "tail"}, 400)
    for name, why in (
        ("a.bvh", "a.bvh"),
        ("a.amc", "ASF"),
        ("a.graph", "a.graph"),
        ("a.x", "only"),
    ):
        answer = client.post("/api/graphs/files", params={"name": name}, content=b"nonsense")
        assert answer.status_code == 400 and why in answer.text
        assert show.folder.root.name not in answer.text
    assert ask("GET") == before
    assert not list((show.folder.root / "graphs").iterdir())


def test_nameless_markers_make_a_graph_once_they_have_a_heading(client, ask, drop):
    take = built_in().files["stroll"].to_take()
    joints = [at for at, name in enumerate(take.names) if not name[-1].isdigit()]
    names = {take.names[at]: f"M{at}" for at in joints}
    sheet = drop({"walk.c3d": Take(take.points[:, joints], tuple(names.values()), take.rate)})
    assert "heading" in sheet["problem"] and sheet["bodies"][0]["links"]
    assert unpack(client.get("/api/graphs/clip", params={"name": "walk.c3d"}).content)[0]["frames"]

    settings = sheet["settings"] | {
        "groups": [{"name": "body", "heading": [names["Head"], "Eyes"]}],
        "centroids": [["Eyes", [names["LeftEye"], names["RightEye"]]]],
        "contacts": [names["LeftToeBase"], names["RightToeBase"]],
    }
    sheet = ask("PUT", "/settings", settings)
    assert sheet["networks"][0]["kept"] > 0.5 and sheet["bodies"][0]["names"][-1] == "Eyes"
    ask("POST", "/save", {"name": "Markers"})
    ask("POST", "/open", name="Markers")
    assert ask("PUT", "/clips", {"files": ["walk.c3d"]})["networks"][0]["kept"] > 0.5


def test_clips_of_one_length_dance_as_couples_on_a_floor(client, ask, drop):
    leader = built_in().files["stroll"]
    beside = leader.translations.copy()
    beside[:, 0, 0] += 0.8
    sheet = drop({"b.bvh": replace(leader, translations=beside), "a.bvh": leader})
    assert sheet["pairable"] and not sheet["couples"]
    sheet = ask("PUT", "/clips", {"files": ["b.bvh", "a.bvh"], "couples": True})
    assert [clip["files"] for clip in sheet["clips"]] == [["a.bvh", "b.bvh"]]

    ask("PUT", "/play", {"acts": 2})
    with client.websocket_connect("/ws/graphs") as socket:
        (first, _), _, (last, points) = (unpack(socket.receive_bytes()) for _ in range(3))
    hips = points.reshape(4, sheet["bodies"][0]["points"], 3)[:, 0]
    assert np.linalg.norm(hips[::2] - hips[1::2], axis=1) == pytest.approx(0.8, abs=0.1)
    assert last["t"] > first["t"] and last["revision"] == sheet["revision"]
    assert last["nodes"][0] in [node["id"] for node in sheet["networks"][0]["nodes"]]

    assert ask("POST", "/stage") == ask("POST", "/stage") == ["b leader", "b follower"]
    assert [each["source"] for each in client.get("/api/scene").json()["performers"]] == [
        "b.graph"
    ] * 2
    assert client.patch("/api/performers/0", json={"source": "b.graph?seed=4"}).is_success
    assert client.patch("/api/performers/0", json={"source": "c.graph"}).status_code == 404
    assert ask("POST", "/open", name="b")["clips"] == sheet["clips"]
