"""A day's takes, through the routes and through bunraku batch."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from fastapi.testclient import TestClient
from lab_samples import FRAMES, GAP, HIDDEN, nameless, truth, write_day
from running import bunraku

from bunraku.benchmarks.labeling import MARKERS
from bunraku.capture import read_take, write_motion
from bunraku.motion import Take
from bunraku.server.app import create_app
from bunraku.server.lab.history import note
from bunraku.server.show import Show

DAY = "/api/lab/days/2026-01-05"
TAKE = f"{DAY}/takes/walk.c3d"


def test_edits_survive_a_restart_and_the_raw_take_never_changes(home):
    day = write_day(home)
    before, knee = (day / "walk.c3d").read_bytes(), truth().names.index(HIDDEN)
    with TestClient(create_app(Show())) as client:
        assert client.get(TAKE).json()["names"] == []
        sheet = client.post(f"{TAKE}/edits", json={"kind": "label", "subjects": ["Ann"]}).json()
        assert sheet["unused_points"] == pytest.approx(1, abs=0.1)
        spans = np.frombuffer(client.get(f"{TAKE}/spans").content, "<u4").reshape(-1, 4)
        assert [knee, GAP.start, GAP.stop, 0] in spans.tolist()
        client.post(f"{TAKE}/edits", json={"kind": "fill"})
        client.post(f"{TAKE}/edits", json={"kind": "crop", "start": 20})
        stale = client.post(f"{TAKE}/edits?revision={sheet['revision']}", json={"kind": "smooth"})
        assert "another page" in stale.json()["detail"]
        assert client.post(f"{TAKE}/undo").json()["frames"] == FRAMES

        refusal = client.post(f"{DAY}/files?name=bad.c3d", content=b"no markers here")
        assert refusal.status_code == 400 and refusal.json()["detail"].startswith("bad.c3d: ")
        kept = client.post(f"{DAY}/files", params={"name": "../../walk.c3d"}, content=before)
        assert kept.json()["name"] == "walk 2.c3d"
        (home / "private.c3d").write_bytes(before)
        for path in ("/api/lab?day=..", f"{DAY}/takes/..%5Cprivate.c3d", f"{DAY}/exports/%2E%2E"):
            assert client.get(path).status_code == 404, path

    with TestClient(create_app(Show())) as client:
        sheet = client.post(f"{TAKE}/redo").json()
        assert sheet["gaps"] == 0 and sheet["percent_filled"] > 0
        points = np.frombuffer(client.get(f"{TAKE}/points?start=0&end=2").content, "<f4")
        markers = points.reshape(2, sheet["width"], 3)[:, :44]
        assert markers == pytest.approx(truth().points[20:22], abs=1e-5)
        files = client.post(f"{TAKE}/exports", json={"formats": ["c3d"], "up": "y"}).json()
        assert client.get(f"{DAY}/exports/{files[0]}").status_code == 200
        listed = client.get("/api/lab?day=2026-01-05").json()["takes"]
    assert [(each["edits"], each["exported"]) for each in listed] == [
        (["label", "fill", "crop"], True),
        ([], False),
    ]
    exported = read_take(day / "exports" / "walk.c3d")
    assert exported.axes.up == "y" and exported.analog.values[0, 0] == pytest.approx(200)
    assert (day / "walk.c3d").read_bytes() == before


def test_a_batch_reports_every_take_and_goes_on_past_bad_ones(home, tmp_path):
    day, out = write_day(home), tmp_path / "out"
    (day / "=1+1.c3d").write_bytes(b"no markers here")
    noise = np.random.default_rng(0).uniform(0, 2, (20, 45, 3))
    write_motion(replace(nameless(), points=noise, analog=None), day / "other.c3d")
    (day / "pose.c3d").write_bytes((day / "walk.c3d").read_bytes())
    note(day / "pose.c3d", {"calibrates": True})
    before = {path: path.read_bytes() for path in day.iterdir()}
    flags = ("--subject", home / "subjects" / "Ann.subject", "--format", "c3d,trc,bvh,glb")
    done = bunraku("batch", day, *flags, "-o", out, "--json")
    assert done.returncode == 3 and "left out: pose.c3d" in done.stderr, done.stderr
    damaged, other, walk = json.loads(done.stdout)
    assert damaged["problem"] and "Ann cannot be found" in other["problem"]
    assert walk["gaps_filled"] >= 1 and walk["gaps_left"] == 0
    assert sorted(path.name for path in out.iterdir()) == ["report.csv", *sorted(walk["files"])]
    assert read_take(out / "walk.c3d").points == pytest.approx(truth().points, abs=0.01)
    assert len(read_take(out / "walk.bvh")) == FRAMES
    with (out / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["take"] for row in csv.DictReader(file)] == [
            "'=1+1.c3d",
            "other.c3d",
            "walk.c3d",
        ]
    assert {path: path.read_bytes() for path in day.iterdir()} == before
    assert bunraku("batch", day, *flags, "-o", day).returncode == 2


def test_what_was_noticed_in_a_calibration_is_still_told_after_a_restart(home):
    names = list(MARKERS.names)
    first, second = names.index("LWRA"), names.index("LWRB")
    names[first], names[second] = names[second], names[first]
    write_motion(Take(MARKERS.points[None], tuple(names), 60), write_day(home) / "pose.c3d")
    with TestClient(create_app(Show())) as client:
        choice = {"name": "Ben", "day": "2026-01-05", "take": "pose.c3d"}
        findings = client.post("/api/lab/subjects", json=choice).json()["findings"]
    assert "look swapped" in findings[0]
    with TestClient(create_app(Show())) as client:
        assert client.get("/api/lab/subjects/Ben").json()["findings"] == findings
