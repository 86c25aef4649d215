import json
import os
import shutil
import sys

import numpy as np
import pytest
from pictures import grey, write_clip
from running import bunraku
from typer.testing import CliRunner

from bunraku.capture import read_take
from bunraku.capture.tracking import TrackingSettings, track_video
from bunraku.capture.tracking.libraries import load_mediapipe, load_opencv, quietly
from bunraku.capture.tracking.offline import steady_take
from bunraku.motion import BunrakuError, BunrakuWarning, Frame
from bunraku.server.cli import app


def test_track_works_quietly_in_a_folder_that_is_not_ascii(
    pictures_of, real_data, tmp_path, monkeypatch
):
    clip = write_clip(tmp_path / "clip.avi", pictures_of("body/squats.mp4", 4), rate=5)
    expected = track_video(clip, TrackingSettings(mirror=False))
    (folder := tmp_path / "文楽 théâtre").mkdir()
    shutil.copy(real_data / "models/pose_landmarker.task", folder)
    monkeypatch.setenv("BUNRAKU_MODELS", str(folder))
    done = bunraku("track", clip.rename(folder / "é %d.avi"), "-o", folder / "é.c3d", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["seen"] == {"body": 1}
    take = read_take(folder / "é.c3d")
    assert (take.names, take.rate) == (expected.names, 5)
    assert np.allclose(take.points, expected.points, atol=1e-4, equal_nan=True)


def test_a_cut_off_video_gives_what_it_has_with_a_warning(pictures_of, tmp_path):
    clip = write_clip(tmp_path / "cut.avi", pictures_of("body/squats.mp4", 12), rate=5)
    os.truncate(clip, clip.stat().st_size // 2)
    with pytest.warns(BunrakuWarning, match="cut off"):
        assert 4 <= len(track_video(clip, TrackingSettings())) <= 7


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent.mp4 -o out.c3d", "absent.mp4: no such file"),
        ("empty.mp4 -o out.c3d", "empty.mp4: the file is empty"),
        ("text.mp4 -o out.c3d", "text.mp4: no picture"),
        ("clip.avi -o out.bvh", "out.bvh: tracking gives points"),
        ("clip.avi -o absent/out.c3d", "does not exist"),
        ("clip.avi -o out.c3d --track body,tail", "'tail' cannot be tracked"),
        ("clip.avi -o out.c3d", "pose_landmarker.task: MediaPipe cannot load"),
        ("clip.avi -o out.c3d --track face", "without face_landmarker.task"),
    ],
)
def test_track_refuses_bad_input(tmp_path, monkeypatch, capfd, words, cause):
    pytest.importorskip("mediapipe")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BUNRAKU_MODELS", str(tmp_path))
    for name, text in {"empty.mp4": "", "text.mp4": "words", "pose_landmarker.task": "x"}.items():
        (tmp_path / name).write_text(text)
    write_clip(tmp_path / "clip.avi", [grey(0)])
    error = CliRunner().invoke(app, ["track", *words.split()]).exception
    assert isinstance(error, BunrakuError) and cause in str(error)
    assert not list(tmp_path.glob("*out*")) and not capfd.readouterr().err


def test_uneven_pictures_are_laid_on_a_steady_rate():
    frames = [
        Frame(t, np.full((1, 3), t), ("a",), confidence=np.ones(1)) for t in (5, 5.1, 5.32, 5.4, 7)
    ]
    times = steady_take(frames, 10).points[:, 0, 0]
    assert len(times) == 21 and np.isnan(times[12])
    assert times[[0, 1, 2, 3, 4, 20]].tolist() == [5, 5.1, 5.1, 5.32, 5.4, 7]


def test_only_mediapipes_lines_are_dropped_from_stderr(capfd):
    with quietly():
        os.write(2, b"W0000 00:00:17.9 85 graph.cc:174] Noise.\nA real warning.\n")
    assert capfd.readouterr().err == "A real warning.\n"


def test_a_mediapipe_without_the_needed_interface_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", json)
    with pytest.raises(BunrakuError, match=r"force-reinstall mediapipe==0\.10\.32"):
        load_mediapipe()


@pytest.mark.skipif(sys.platform != "linux", reason="The remedy is Linux's.")
def test_missing_system_libraries_are_named(tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cv2")
    with pytest.raises(BunrakuError, match=r"libGL.*apt install libgl1"):
        load_opencv()


def test_the_doctor_says_what_is_missing_and_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", None)
    monkeypatch.setenv("BUNRAKU_MODELS", str(tmp_path))
    monkeypatch.setenv("BUNRAKU_CACHE", str(tmp_path / "not" / "yet"))
    result = CliRunner().invoke(app, ["doctor", "--json"])
    report = json.loads(result.stdout)
    checks = {each["name"]: f"{each['state']}: {each['detail']}" for each in report["checks"]}
    assert (result.exit_code, report["ok"]) == (3, False)
    assert checks["mediapipe"].startswith("missing: Tracking needs MediaPipe")
    assert checks["face model"].startswith("missing: BUNRAKU_MODELS")
    assert checks["cache"].startswith("ok")
