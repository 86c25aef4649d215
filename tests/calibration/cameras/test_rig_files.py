import importlib.util
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tomlkit
from rig_file_samples import RADIAL, RIG, Z_UP_MM, qualisys, table, vicon

from bunraku.calibration.cameras.camera import Rig
from bunraku.calibration.cameras.rig_files import read_rig, read_rig_file, write_rig
from bunraku.calibration.cameras.rig_files.footage import camera_named_in, framings
from bunraku.calibration.cameras.simulation import film, ring_rig, waved_wand
from bunraku.calibration.cameras.triangulation import is_posed, triangulate
from bunraku.motion import BunrakuError, BunrakuWarning

STORED = Path(__file__).with_name("rig_version1.toml")
POINTS = waved_wand(20).reshape(-1, 3)


def saved(path, text, encoding="utf-8"):
    path.write_text(text, encoding)
    return path


def assert_sees_alike(rig, other=RIG):
    np.testing.assert_allclose(rig.project(POINTS), other.project(POINTS), atol=1e-6)


def test_the_first_version_opens_and_a_newer_one_is_refused(tmp_path):
    assert read_rig(STORED).names == ("cam_01", "cam_02", "cam_03")
    assert read_rig(STORED)["cam01"].position == pytest.approx([4.5, 2.5, 0], abs=0.3)
    newer = saved(tmp_path / "new.toml", STORED.read_text().replace("version = 1", "version = 2"))
    with pytest.raises(BunrakuError, match=r"new\.toml.*newer"):
        read_rig(newer)


@pytest.mark.parametrize("up", "yz")
def test_a_rig_comes_back_whether_or_not_it_says_what_is_up(tmp_path, up):
    write_rig(backwards := Rig(RIG.cameras[::-1]), path := tmp_path / "rig.toml", up=up)
    assert_sees_alike(read_rig(path), backwards)
    file = read_rig_file(saved(path, path.read_text().partition("[metadata]")[0], "utf-16"))
    assert (file.axes.up, file.has_floor) == (up, True)
    assert_sees_alike(file.rig.select(RIG.names))


def test_millimetres_are_noticed(tmp_path):
    path = saved(tmp_path / "mm.toml", tomlkit.dumps({c.name: table(c) for c in Z_UP_MM}))
    with pytest.warns(BunrakuWarning, match="millimetres"):
        assert_sees_alike(read_rig(path))


def test_lenses_need_no_poses(tmp_path):
    lenses = {c.name: dict(list(table(c).items())[:3]) for c in RIG}
    rig = read_rig(saved(tmp_path / "lenses.toml", tomlkit.dumps(lenses)))
    assert not is_posed(rig)
    np.testing.assert_array_equal(rig[1].matrix, RIG[1].matrix)


def test_caliscope_cameras_go_by_their_numbers(tmp_path):
    cameras = {str(n): table(c) | {"cam_id": 9 - n, "ignore": n == 3} for n, c in enumerate(RIG)}
    with pytest.warns(BunrakuWarning, match="cam_6"):
        rig = read_rig(saved(tmp_path / "array.toml", tomlkit.dumps({"cameras": cameras})))
    assert rig.names == ("cam_9", "cam_8", "cam_7")
    assert_sees_alike(rig, Rig(RIG.cameras[:3]))


def test_qualisys(tmp_path):
    assert_sees_alike(read_rig(saved(tmp_path / "lab.qca.txt", qualisys())))


def test_vicons_correction_of_our_pixels_gives_its_ideal_ones(tmp_path):
    for camera, true in zip(read_rig(saved(tmp_path / "a.xcp", vicon())), RIG, strict=True):
        pixels = camera.project(POINTS) - (950, 550)
        r2 = (pixels**2).sum(axis=1, keepdims=True)
        local = POINTS @ true.rotation.T + true.translation
        corrected = pixels * (1 + RADIAL[0] * r2 + RADIAL[1] * r2**2)
        inside = r2[:, 0] < 960**2
        assert np.abs(corrected - 1200 * local[:, :2] / local[:, 2:])[inside].max() < 0.05


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("matrix", "matrices", "'cam_01' needs 9 numbers as its 'matrix'"),
        ("fisheye = false", "fisheye = true", "'cam_01' has a fisheye"),
        ('"cam_02"', '"cam_01"', "two cameras are called 'cam_01'"),
    ],
)
def test_a_refusal_names_the_file_and_the_camera(tmp_path, old, new, message):
    with pytest.raises(BunrakuError, match=rf"bad\.toml.*{message}"):
        read_rig(saved(tmp_path / "bad.toml", STORED.read_text().replace(old, new)))


def test_real_files(real_data):
    folder = real_data / "multicam"
    qca = read_rig(folder / "pose2sim" / "Calib.qca.txt")
    toml = read_rig(folder / "pose2sim" / "Calib_qualisys.toml")
    for camera in qca:
        np.testing.assert_allclose(camera.pose, toml[camera.name].pose, atol=1e-6)
        np.testing.assert_allclose(camera.matrix, toml[camera.name].matrix, atol=1e-6)
    assert not read_rig_file(folder / "caliscope_4cam" / "camera_array.toml").has_floor
    nexus = read_rig(folder / "vendor" / "vicon_nexus.xcp")
    assert len(nexus) == 25
    for camera in nexus:  # High ones look down, and those on the floor look up.
        assert camera.position[1] > 0 > (camera.position[1] - 0.5) * camera.rotation[2, 1]


@pytest.mark.skipif(not importlib.util.find_spec("aniposelib"), reason="the extra `bench`")
def test_aniposelib_triangulates_the_same_points(tmp_path):
    rig = Rig(ring_rig(12).cameras[::-1])
    write_rig(rig, tmp_path / "rig.toml")
    [pixels] = film(rig, POINTS[None], noise_px=0)
    np.save(tmp_path / "pixels.npy", pixels)
    script = (  # Apart, since it brings JAX and its threads.
        "import numpy as np; from aniposelib.cameras import CameraGroup;"
        "np.save('points.npy', CameraGroup.load('rig.toml').triangulate(np.load('pixels.npy')))"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    ours = triangulate(rig, pixels).points
    np.testing.assert_allclose(np.load(tmp_path / "points.npy"), ours, atol=1e-4)


def test_videos_go_by_name():
    rig = ring_rig(12)
    names = {"Cam1": "cam_01", "walk 3 CAM-10": "cam_10", "cam13": None, "cam1_cam2": None}
    assert {name: camera_named_in(rig, Path(f"{name}.mp4")) for name in names} == names


@pytest.mark.parametrize("size", [(1920, 1080), (540, 960), (1088, 1920)])
def test_a_framing_turns_pixels_as_numpy_turns_pictures(size):
    picture = np.zeros(size[::-1], bool)
    picture[30, 200] = True
    for framing in framings(RIG[0], size):
        turned = np.argwhere(np.rot90(picture, framing.turns))[0, ::-1]
        pixels = framing.to_camera(np.array([200.0, 30.0]))
        assert pixels == pytest.approx((turned + 0.5) * 1920 / max(size) - 0.5)
        assert framing.from_camera(pixels) == pytest.approx([200, 30])
    with pytest.raises(BunrakuError, match=r"640 x 480.*cam_01"):
        framings(RIG[0], (640, 480))
