"""Two performers and a prop in one day."""

from dataclasses import replace

import numpy as np
from fastapi.testclient import TestClient
from lab_samples import FRAMES, RATE, truth
from subject_samples import carried_prop, exercise, performer

from bunraku.calibration import calibrate_subject, save_subject
from bunraku.capture import read_take, write_motion
from bunraku.motion import Take
from bunraku.server import opening
from bunraku.server.app import create_app
from bunraku.server.show import Show
from bunraku.server.show_file import PerformerEntry, read_show

DAY = "/api/lab/days/2026-01-05"


def nameless(points):
    return Take(points, tuple(f"*{at}" for at in range(points.shape[1])), RATE)


def show_with(entry, file):
    show = Show(file=file)
    opening.add_performer(show, entry, opening.open_feed(entry.source, show))
    return show


def test_a_prop_joins_two_performers_and_the_ticks_outlive_the_server(home):
    (day := home / "lab" / "2026-01-05").mkdir(parents=True)
    (home / "subjects").mkdir()
    tall, pole = exercise(1, FRAMES, 1.15)[0], carried_prop(FRAMES)[0].points
    save_subject(performer(), home / "subjects" / "Ann.subject")
    save_subject(calibrate_subject(tall, "Bo"), home / "subjects" / "Bo.subject")
    points = np.hstack([truth().points, tall.points + np.array([0.9, 0, 0]), pole])
    hidden = points.copy()
    hidden[50:62, 44 + tall.names.index("LKNE")] = np.nan
    write_motion(nameless(pole), day / "pole.c3d")
    write_motion(replace(nameless(hidden), axes=truth().axes), day / "duet.c3d")
    everyone, file = ["Ann", "Bo", "Pole"], home / "show.toml"

    with TestClient(create_app(show_with(PerformerEntry(), file))) as client:
        crowd = client.post(f"{DAY}/takes/duet.c3d/edits", json={"kind": "standing"})
        assert "93 unlabeled points" in crowd.json()["detail"]
        client.post(f"{DAY}/takes/pole.c3d/edits", json={"kind": "standing"})
        choice = {"name": "Pole", "day": day.name, "take": "pole.c3d", "rigid": True}
        made = client.post("/api/lab/subjects", json=choice).json()
        assert made["markers"] == ["P1", "P2", "P3", "P4", "P5"]
        assert made["findings"] == ["No marker is loose."]

        edits = f"{DAY}/takes/duet.c3d/edits"
        sheet = client.post(edits, json={"kind": "label", "subjects": everyone}).json()
        owners = [name.split(":")[0] for name in sheet["names"]]
        assert all(owners[a] == owners[b] for a, b in sheet["links"])
        stray = client.post(edits, json={"kind": "relabel", "point": 0, "marker": "LKNE"})
        assert "as in Ann:LKNE" in stray.json()["detail"]
        rows = client.post(f"{DAY}/batch", json={"formats": ["c3d"], "subjects": everyone}).json()
        assert [(row["take"], row["gaps_left"]) for row in rows] == [("duet.c3d", 0)]
        client.put("/api/lab/following", json={"performer": 0, "subjects": ["Bo", "Pole"]})
    assert np.abs(read_take(day / "exports" / "duet.c3d").points - points).max() < 0.01

    (entry,) = read_show(file).performers
    assert entry.subjects == ["subjects/Bo.subject", "subjects/Pole.subject"]
    with TestClient(create_app(show := show_with(entry, file))) as client:
        assert [each.name for each in show.performer(0).subjects] == ["Bo", "Pole"]
        client.put("/api/lab/following", json={"performer": 0, "subjects": []})
    assert read_show(file).performers[0].subjects == []
