import json
import warnings
from dataclasses import replace

import numpy as np
import pytest
from pictures import until, write_clip
from sighting_files import write_sightings
from typer.testing import CliRunner

from bunraku.benchmarks.triangulation import photograph, tally
from bunraku.calibration.cameras.camera import Rig
from bunraku.calibration.cameras.rig_files import read_rig, write_rig
from bunraku.calibration.cameras.sightings import UNLABELED
from bunraku.calibration.cameras.simulation import film_sightings, ring_rig, waved_wand
from bunraku.capture import read_take
from bunraku.capture.sources import devices
from bunraku.motion import BunrakuError
from bunraku.server.cli import app
from bunraku.server.volume.source import open_cameras

RIG = ring_rig(4)
WAND = waved_wand(reach=(0.6, 0.4, 0.6))[1000:1050]
REFLECTOR = np.array([[0.5, 0.05, 0.5]])


def bunraku(*words):
    with warnings.catch_warnings(record=True, action="always") as told:
        done = CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout, "\n".join(str(each.message) for each in told)


def picture(camera, points, rng=np.random.default_rng(0)):  # noqa: B008
    pixels = (camera.project(np.r_[points, REFLECTOR]) + 0.5) / 4 - 0.5
    return np.dstack([photograph((480, 270), pixels, 2, rng)] * 3)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A rig, and videos of a wand: one started 5 frames late, and one on its side."""
    folder = tmp_path_factory.mktemp("lab")
    write_rig(RIG, folder / "rig.toml")
    for at, camera in enumerate(RIG):
        pictures = [picture(camera, ends) for ends in WAND]
        write_clip(folder / f"upright-{at}.avi", pictures[:20], 50)
        pictures = [np.ascontiguousarray(np.rot90(each, at == 2)) for each in pictures]
        write_clip(folder / f"walk_Cam{at + 1}.avi", pictures[5 * (at == 1) :], 50)
    return folder


@pytest.fixture
def started():
    sources = []

    def start(spec, base=None):
        sources.append(source := open_cameras(spec, base))
        source.start((frames := []).append)
        return source, frames

    yield start
    for source in sources:
        source.stop()


def test_image_points_keep_their_frames_and_names_and_the_rigs_axes(tmp_path):
    scene = np.concatenate([WAND, np.tile(REFLECTOR, (len(WAND), 1, 1))], axis=1)
    scene[10:13] = np.nan
    seen = film_sightings(Rig(RIG.cameras[::-1]), scene, ["a", "b", "c"], dropouts=0)
    point = np.where(seen.point == 2, UNLABELED, seen.point)
    write_sightings(replace(seen, points=("a", "b"), point=point), csv := tmp_path / "seen.csv")
    write_rig(RIG, rig := tmp_path / "rig.toml", up="z")
    out = tmp_path / "out.c3d"
    printed, told = bunraku(
        "triangulate", csv, "--cameras", rig, "--rate", 120, "-o", out, "--json"
    )
    take = read_take(out)
    assert (take.names, take.rate, take.axes.up, told) == (("a", "b", "*0"), 120, "z", "")
    np.testing.assert_allclose(take.points, scene, atol=0.004)
    assert all(0.1 < camera["residual_px"] < 0.5 for camera in json.loads(printed)["cameras"])

    with pytest.raises(BunrakuError, match="--rate"):
        bunraku("triangulate", csv, "--cameras", rig, "-o", out)
    write_rig(Rig(RIG.cameras[:3]), rig)
    with pytest.raises(BunrakuError, match=r"seen\.csv: there is no camera 'cam_04'"):
        bunraku("triangulate", csv, "--cameras", rig, "--rate", 120, "-o", out)


def test_marker_videos_are_named_scaled_turned_timed_and_masked(lab, tmp_path):
    options = "--cameras", lab / "rig.toml", "--markers", "--mask", 1, "-o", tmp_path / "out.c3d"
    printed, told = bunraku("triangulate", lab, *options)
    assert "walk_Cam3.avi: its pictures of 270 x 480 are turned clockwise and scaled" in told
    assert "cam_01 0.100 s, cam_02 0.000 s" in told and "45 frames at 50 Hz" in printed
    clouds = [each[np.isfinite(each[:, 0])] for each in read_take(tmp_path / "out.c3d").points]
    found, ghosts = tally(clouds, WAND[5:])
    assert found > 95 and ghosts < 3


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (["upright-0.avi", "walk_Cam2.avi"], r"upright-0\.avi.*cam_01=upright-0\.avi"),
        (["cam02=upright-0.avi", "walk_Cam2.avi"], "both of camera 'cam_02'"),
        (["walk_Cam2.avi"], "at least two"),
        (["walk_Cam2.avi", "cam1.avi"], r"cam1\.avi: no such file"),
    ],
)
def test_videos_that_fit_no_camera_are_refused(lab, monkeypatch, inputs, message):
    monkeypatch.chdir(lab)
    with pytest.raises(BunrakuError, match=message):
        bunraku("triangulate", *inputs, "--cameras", "rig.toml", "-o", "out.c3d")


def test_videos_of_a_lit_room_are_not_taken_for_markers(lab, tmp_path):
    glints = np.zeros((270, 480, 3), np.uint8)
    for down, across in np.ndindex(3, 3):
        glints[8 + down :: 16, 8 + across :: 16] = 255
    for name in ("cam_01", "cam_02"):
        write_clip(tmp_path / f"{name}.avi", [glints] * 2, 50)
    options = "--cameras", lab / "rig.toml", "--markers", "-o", tmp_path / "out.c3d"
    with pytest.raises(BunrakuError, match=r"bright spots.*leave out --markers"):
        bunraku("triangulate", tmp_path, *options)


def test_rigs_are_described_and_converted(lab, tmp_path):
    bunraku("convert", lab / "rig.toml", out := tmp_path / "pose2sim.toml", "--to-up", "z")
    [row] = json.loads(bunraku("info", out, "--json")[0])
    assert (row["kind"], row["up"]) == ("rig", "z")
    assert "cam_04: 1920 x 1080" in bunraku("info", out)[0]
    np.testing.assert_allclose(read_rig(out)[3].pose, RIG[3].pose, atol=1e-9)


def test_videos_play_live_and_loop(lab, started):
    films = "&".join(f"cam0{at + 1}=upright-{at}.avi@0.1" for at in (3, 0, 1))
    source, frames = started(f"cameras:rig.toml?see=markers&{films}", lab)
    until(lambda: len(frames) > 20)
    assert source.names == ("cam_01", "cam_02", "cam_04") and frames[0].names is None
    assert tally([frames[0].points], np.r_[WAND[5], REFLECTOR][None]) == (100, 0)


def test_devices_go_on_without_one_that_fails(lab, started, monkeypatch):
    class Device:
        def __init__(self, index):
            self.index = index

        def read(self):
            return self.index < 3, picture(RIG[self.index], WAND[0])

        def set(self, *_):
            pass

        release = set

    monkeypatch.setattr(devices, "open_device", Device)
    films = "&".join(f"cam0{at + 1}=camera:{at}" for at in (3, 2, 0, 1))
    source, frames = started(f"cameras:rig.toml?see=markers&{films}", lab)
    until(lambda: frames and len(frames[-1].points) == 3 and "Opening" not in source.advice)
    assert "camera:3" in source.advice
    assert tally([frames[-1].points], np.r_[WAND[0], REFLECTOR][None])[1] == 0


def test_the_simulated_rig_goes_from_lenses_to_a_recovered_bump(started):
    source, frames = started("cameras:simulated?calibrated=no&show=empty&recover=manual")
    until(lambda: any(map(len, source.blobs.values())))
    source.mask(0.3)
    until(lambda: not source.masking)
    source.simulation.show("wand")
    source.collect()
    until(lambda: len(source.collected().frames) > 10)
    source.collecting = False
    assert np.median(np.isfinite(source.collected().blobs()[..., 0]).sum(axis=2)) == 2
    assert not frames and "Calibrate" in source.advice

    source.rig = source.simulation.rig
    source.simulation.show("performer")
    until(lambda: frames and len(frames[-1].points) == 44 and len(source.residuals_px) == 8)
    source.simulation.bump("cam_03")
    until(lambda: source.bumped)
    assert source.bumped == ("cam_03",) and source.residuals_px["cam_03"] > 2
    source.recovers_by_itself = True
    until(lambda: source.last_recovery and not source.bumped)
    until(lambda: source.residuals_px.get("cam_03", 9) < 0.6)
    assert source.rig["cam_03"].position == pytest.approx(
        source.simulation.rig[2].position, abs=0.005
    )


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "name a rig"),
        ("simulated?show=cat", "'show' is one of performer"),
        ("rig.toml?threshold=900", "from 1 to 255"),
        ("rig.toml?cam01=camera:0&cam02=walk_Cam2.avi", "a device each"),
        ("rig.toml?cam01=camera:0&cam9=camera:1", "no camera 'cam9'"),
    ],
)
def test_a_bad_source_says_what_to_do(lab, spec, message):
    with pytest.raises(BunrakuError, match=message):
        open_cameras(f"cameras:{spec}", lab)


@pytest.mark.slow
def test_real_videos_give_a_standing_body_live(real_data, started, monkeypatch):
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    films = "&".join(f"cam0{n}=cam0{n}.mp4@1.55" for n in (1, 3, 4))
    source, frames = started(f"cameras:Calib.qca.txt?{films}", real_data / "multicam" / "pose2sim")
    until(lambda: len(frames) > 20)
    heights = frames[-1].points[:, 1]
    assert 1.2 < heights[0] < 1.7 and -0.05 < np.nanmin(heights) < 0.12
    assert len(source.residuals_px) == 3
    assert len({id(frame.points) for frame in frames}) <= 7  # Later rounds come from memory.
