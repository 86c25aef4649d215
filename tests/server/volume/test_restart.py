"""What the cameras leave for the show's next start."""

import asyncio
from pathlib import Path

import numpy as np
import pytest

from bunraku.calibration.cameras import simulation, write_rig
from bunraku.calibration.cameras.markers.blobs import Mask
from bunraku.motion import BunrakuError, BunrakuWarning
from bunraku.server.folder import ShowFolder
from bunraku.server.keeper import TRIAL_SOURCE, Keeper
from bunraku.server.opening import add_performer, open_feed
from bunraku.server.show import Show
from bunraku.server.show_file import PerformerEntry, Settings, read_show
from bunraku.server.volume.masks import read_masks
from bunraku.server.volume.session import Session


def test_the_simulation_leaves_no_trace_in_the_show_file(tmp_path):
    before = PerformerEntry(source="vicon://127.0.0.1", characters=["horse"])
    keeper = Keeper(file := tmp_path / "show.toml", lambda: Settings({0: before}, []))
    keeper.begin()
    trying = PerformerEntry(source=TRIAL_SOURCE, characters=["human"], subjects=["a.subject"])
    other = PerformerEntry(name="Bo", source="push:bo")
    keeper.keep(Settings({0: trying, 1: other}, []))
    assert read_show(file).performers == [before, other]


def test_masks_go_with_each_saved_rig(tmp_path):
    show = Show(ShowFolder(tmp_path))  # It is never started, so no device opens.
    write_rig(rig := simulation.ring_rig(2), tmp_path / "first.toml")
    spec = "cameras:first.toml?see=markers&cam_01=camera:0&cam_02=camera:1"
    add_performer(show, PerformerEntry(), open_feed(spec, show, tmp_path))
    (session := Session(show)).catch_up()
    session.markers().masks = {"cam_01": Mask(np.array([[10.5, 20.0]])), "cam_02": Mask()}
    asyncio.run(session.keep(rig, "wand", floored=True))

    masks = open_feed(show.performers[0].feed.spec, show, tmp_path).source.masks
    assert masks["cam_01"].apply(np.array([[11, 20], [30, 20]])).tolist() == [[30, 20]]
    assert masks["cam_02"].spots.shape == (0, 2)


def test_masks_of_version_1_open_and_others_are_named(tmp_path):
    stored = Path(__file__).with_name("version1.masks.json")
    assert read_masks(stored.with_name("version1.toml"))["cam_01"].spots.tolist() == [
        [412.5, 96.25]
    ]
    (path := tmp_path / "rig.masks.json").write_text(stored.read_text().replace(":1,", ":2,"))
    with pytest.raises(BunrakuError, match="newer Bunraku"):
        read_masks(tmp_path / "rig.toml")
    path.write_text(stored.read_text()[:40])
    with pytest.warns(BunrakuWarning, match="Mask the reflections again"):
        assert read_masks(tmp_path / "rig.toml") == {}
