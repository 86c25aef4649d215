"""The cameras of the Lab page, through their routes."""

import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from fastapi.testclient import TestClient
from sighting_files import write_sightings

from bunraku.calibration.cameras import Rig, read_rig, simulation, write_rig
from bunraku.server.app import create_app
from bunraku.server.folder import ShowFolder
from bunraku.server.opening import add_performer, open_feed
from bunraku.server.show import Show
from bunraku.server.show_file import PerformerEntry
from bunraku.server.volume import eyes, session, simulated
from bunraku.server.volume.spec import made_absolute, parse_spec, with_rig

API = "/api/volume"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    show = Show(ShowFolder(tmp_path_factory.mktemp("show")))
    add_performer(show, PerformerEntry(), open_feed("push:me", show))
    with TestClient(create_app(show)) as client:

        def do(route, status=200, **more):
            method, path = route.split(" ", 1)
            answer = client.request(method, f"{API}/{path}", **more)
            assert answer.status_code == status, answer.text
            return answer.json() if status == 200 else answer.json()["detail"]

        def drop(path, status=200):
            return do("POST files", status, params={"name": path.name}, content=path.read_bytes())

        yield SimpleNamespace(
            do=do,
            drop=drop,
            state=lambda: client.get(API).json(),
            client=client,
            performer=show.performers[0],
            show=show,
            rigs=show.folder.root / "rigs",
        )


def until(test):
    end = time.monotonic() + 120
    while not (found := test()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return found


def worst_mm(rig, truth):
    return 1000 * max(np.linalg.norm(each.position - truth[each.name].position) for each in rig)


def test_a_simulated_rig_from_masks_to_a_recovered_bump(lab, monkeypatch):
    monkeypatch.setattr(simulated, "WAVE_S", 3)
    monkeypatch.setattr(session, "STILL_S", 0.5)
    assert "No cameras" in lab.do("POST masks", 400)
    lab.do("POST simulation")
    cameras = lab.performer.feed.source
    assert "Wave the wand first" in lab.do("POST floor", 400)
    lab.do("POST masks")
    assert all(1 <= len(each["masks"]) <= 2 for each in lab.state()["cameras"])

    lab.do("POST wand")
    until(lambda: len(cameras.collected().frames) > 250)
    with lab.client.websocket_connect("/ws/volume") as socket:
        seen = socket.receive_json()["cameras"]
    assert min(np.count_nonzero(each["grid"]) for each in seen.values()) > 12
    assert "cannot be 500 m" in lab.do("POST wand/calibration", 400, json={"length_m": 500})
    lab.do("POST wand/calibration", json={"length_m": 0.5})
    state = lab.state()
    assert state["report"]["verdict"] != "fail" and state["calibrated"] and not state["has_floor"]
    lab.do("POST floor")
    state = lab.state()
    assert (
        state["usable"]["cubic_metres"] > 50 and worst_mm(cameras.rig, cameras.simulation.rig) < 15
    )
    floor_file = lab.rigs / f"{state['rig']}.toml"
    floor_bytes = lab.client.get(f"{API}/rigs/{state['rig']}").content

    assert lab.do("POST simulation/performer") == "Simulated performer"
    assert [lab.show.cast.members[at].name.lower() for at in lab.performer.characters] == ["human"]
    until(lambda: lab.performer.runner.pipeline.body)
    assert "has not been bumped" in lab.do("POST recovery?camera=cam_01", 400)
    lab.do("POST simulation/bump")
    [name] = until(lambda: lab.state()["bumped"])
    until(lambda: lab.client.post(f"{API}/recovery?camera={name}").is_success)
    state = lab.state()
    assert name in state["recovery"] and not state["bumped"] and len(state["rigs"]) == 3
    assert worst_mm(read_rig(lab.rigs / f"{state['rig']}.toml"), cameras.simulation.rig) < 15
    assert floor_file.read_bytes() == floor_bytes

    lab.do("DELETE simulation")
    assert lab.performer.feed.spec == "push:me" and not lab.performer.subjects
    assert lab.state()["report"] is None


def test_a_rig_from_dropped_files_and_its_devices(lab, tmp_path, monkeypatch):
    truth = simulation.ring_rig(4)
    lenses = Rig(each.posed(np.eye(3), np.zeros(3)) for each in truth)
    write_rig(lenses, tmp_path / "lenses.toml")
    zoomed = replace(lenses[0], matrix=lenses[0].matrix * [[1.2], [1.2], [1]])
    write_rig(Rig([zoomed, *lenses.cameras[1:]]), tmp_path / "zoomed.toml")
    motions = {"z.csv": simulation.waved_wand(300), "a.csv": simulation.lying_l_frame(20)}
    for name, points in motions.items():
        write_sightings(simulation.film_sightings(truth, points), tmp_path / name)
        lab.drop(tmp_path / name)
    for name in ("bad.toml", "bad.csv", "bad.mp4", "bad.exe"):
        (tmp_path / name).write_text("nothing of use")
        assert lab.drop(tmp_path / name, 400).startswith(f"{name}: ")
    assert lab.state()["dropped"] == ["a.csv", "z.csv"]
    assert "Drop a lens file" in lab.do("POST files/calibration", 400, json={"length_m": 0.5})

    lab.drop(tmp_path / "zoomed.toml")
    lab.do("POST files/calibration", json={"length_m": 0.5})
    state = lab.state()
    assert state["report"]["verdict"] == "fail" and state["report"]["advice"]
    assert state["rigs"][0] == state["rig"] == "zoomed" and not state["calibrated"]

    for _ in range(2):
        lab.drop(tmp_path / "lenses.toml")
    assert lab.state()["rig"] == "lenses 2"
    lab.do("POST files/calibration", json={"length_m": 0.5})
    state = lab.state()
    assert state["has_floor"] and not state["dropped"] and not list(lab.rigs.glob(".*"))
    assert worst_mm(read_rig(lab.rigs / f"{state['rig']}.toml"), truth) < 15
    first = state["cameras"][0]
    corners = replace(truth[0], distortions=np.zeros(5)).project(np.array(first["corners"]))
    assert corners == pytest.approx(
        np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * first["size"], abs=9
    )

    monkeypatch.setattr(eyes._Device, "start", lambda *_: None)  # No device of this machine opens.
    choice = {"performer": 0, "sees": "markers", "devices": {"cam_01": 0, "CAM 03": 2}}
    lab.do("PUT devices", json=choice)
    lab.do("PUT rigs/lenses")
    query = "see=markers&cam_01=camera:0&cam_03=camera:2"
    assert lab.performer.entry([]).source == f"cameras:rigs/lenses.toml?{query}"
    write_rig(Rig(replace(each, name=f"other {each.name}") for each in truth), tmp_path / "b.toml")
    assert "not in use" in lab.drop(tmp_path / "b.toml", 400)
    assert lab.state()["rig"] == "lenses"
    assert "no rig" in lab.do("PUT rigs/show", 404)


def test_a_saved_source_finds_its_files_from_anywhere():
    spec = parse_spec(made_absolute("cameras:rig.toml?a=a.mp4@0.5&b=camera:1&see=markers"))
    assert Path(spec.rig) == Path.cwd() / "rig.toml" and spec.see == "markers"
    assert spec.films == {"a": str(Path.cwd() / "a.mp4"), "b": "camera:1"}
    assert spec.starts_s == {"a": 0.5}
    assert made_absolute("cameras:simulated?show=wand") == "cameras:simulated?show=wand"
    assert with_rig("cameras:day/old.toml", "new.toml") == "cameras:new.toml?videos=day"
