import struct
import warnings
from itertools import islice

import numpy as np
import pytest
from pictures import cv2, standing_body
from scipy.spatial.transform import Rotation

from bunraku.calibration.cameras.markerless.fusing import exchanged_views, fuse
from bunraku.calibration.cameras.markerless.offsets import aligned, find_offsets
from bunraku.calibration.cameras.markerless.standing import Standing
from bunraku.calibration.cameras.markerless.videos import triangulate_body
from bunraku.calibration.cameras.markerless.view import BodyView
from bunraku.calibration.cameras.rig_files import read_rig
from bunraku.calibration.cameras.simulation import film, ring_rig
from bunraku.capture import read_take
from bunraku.capture.tracking.names import BODY
from bunraku.capture.tracking.video_file import VideoFile
from bunraku.characters.cast import demo_performance

RIG = ring_rig(5)
STRIDE, COUNT = 3, 10


def test_swapped_legs_are_put_right_and_another_person_is_rejected():
    body = standing_body()
    [pixels] = film(RIG, body[None], noise_px=2, dropouts=0)
    pixels[1, 23:] = pixels[1, 23:].reshape(5, 2, 2)[:, ::-1].reshape(10, 2)
    pixels[2] = RIG[2].project(body + np.array([1, 0, 1]))
    marks = np.dstack([pixels, np.full((5, 33), 0.9)])
    marks[3, 15] += 20, 0, -0.8
    fused = fuse(RIG, marks)
    assert fused.rejected.tolist() == [False, False, True, False, False]
    assert np.linalg.norm(fused.points - body, axis=1).max() < 0.02
    assert fused.residuals_px[1] < 4
    assert np.isnan(fuse(RIG, marks * np.nan).points).all()


@pytest.mark.parametrize(
    ("labeled", "starts"), [(True, [0, 9, 3, 40, 1]), (False, [0, 8, 2, 40, 2])]
)
def test_the_time_between_videos_is_found(labeled, starts):
    pixels = film(RIG, demo_performance().points[300:500, ::3], noise_px=0.5)
    tracks = [pixels[start::2, at] for at, start in enumerate(starts)]
    offsets = find_offsets(RIG, tracks, 30, labeled=labeled)
    assert offsets == pytest.approx((40 - np.array(starts)) / 2, abs=0.25)
    together = aligned(tracks, offsets, labeled=labeled)
    assert np.nanmedian(np.abs(together[:70] - pixels[40:180:2])) < 0.7


def test_a_video_of_something_else_does_not_cut_the_others_short():
    pixels = film(RIG, demo_performance().points[300:400, ::3])
    pixels[:, 4] = np.random.default_rng(0).uniform(0, 1000, pixels[:, 4].shape)
    tracks = [pixels[start:, at] for at, start in enumerate([0, 10, 10, 10, 0])]
    assert find_offsets(RIG, tracks, 60, labeled=True) == pytest.approx([10, 0, 0, 0, 0], abs=0.6)


def test_exchanged_videos_are_told():
    pixels = film(RIG, standing_body()[None] + [1, 0, 0.5], noise_px=3)
    marks = np.concatenate([pixels, np.ones((1, 5, 33, 1))], axis=-1)
    assert exchanged_views(RIG, marks) is None
    assert exchanged_views(RIG, marks[:, [0, 3, 2, 1, 4]]) == (1, 3)


def test_videos_in_which_nothing_moves_are_left_as_they_are():
    pixels = film(RIG, np.tile(standing_body(), (60, 1, 1)), noise_px=3)
    assert not find_offsets(RIG, list(pixels.swapaxes(0, 1)), 30, labeled=True).any()


def test_a_rig_without_a_floor_stands_the_performer_up():
    stood = Standing().step(Rotation.from_rotvec([2, 1, 0.5]).apply(standing_body()) + 3)
    np.testing.assert_allclose(stood, standing_body(), atol=0.025)


@pytest.fixture(scope="module")
def balancing(real_data):
    """The folder, its rig, and some pictures of each video at a third of their size."""
    folder = real_data / "multicam" / "pose2sim"
    rig, pictures = read_rig(folder / "Calib.qca.txt"), {}
    for name in rig.names:
        with VideoFile(folder / f"{name}.mp4") as video:
            some = islice(video, 0, STRIDE * COUNT, STRIDE)
            pictures[name] = [cv2.resize(each[:, :1080], (360, 640)) for _, each in some]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
        yield folder, rig, pictures


def write_video(path, pictures, turns=0, tagged=False):
    """Turned anticlockwise, and if `tagged`, with a phone's note to turn it back."""
    pictures = [np.ascontiguousarray(np.rot90(each, turns)) for each in pictures]
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"mp4v"), 20, pictures[0].shape[1::-1]
    )
    for picture in pictures:
        writer.write(picture)
    writer.release()
    if tagged:
        data = bytearray(path.read_bytes())
        struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)
        path.write_bytes(data)
    return path


def test_upright_turned_tagged_and_short_videos_give_one_upright_body(balancing, tmp_path):
    folder, rig, pictures = balancing
    ways = {"cam01": (0, False), "cam02": (1, False), "cam03": (1, True), "cam04": (3, False)}
    videos = {
        name: write_video(tmp_path / f"{name}.mp4", pictures[name][: 7 if way[1] else None], *way)
        for name, way in ways.items()
    }
    with warnings.catch_warnings(record=True, action="always") as told:
        filmed = triangulate_body(rig, videos, sync=False)
    told = "\n".join(str(each.message) for each in told)
    assert "cam02.mp4: its pictures of 640 x 360 are turned clockwise and scaled" in told
    assert "cam03.mp4: its pictures of 360 x 640 are scaled" in told
    assert "cam04.mp4: its pictures of 640 x 360 are turned anticlockwise" in told
    assert "cam03.mp4: it ends 0.15 s early" in told
    assert len(filmed.take) == COUNT and filmed.used.min() >= 0.6

    theirs = read_take(folder / "balancing.trc", up="y")
    for joint in ("Shoulder", "Elbow", "Hip", "Knee", "Ankle"):
        x, y, z = theirs.points[: STRIDE * COUNT : STRIDE, theirs.names.index(f"L{joint}")].T
        ours = filmed.take.points[:, BODY.index(f"left_{joint.lower()}")]
        assert np.median(np.linalg.norm(ours - np.c_[z, y, -x], axis=1)) < 0.1


def test_a_view_that_follows_someone_else_is_led_to_the_performer(balancing):
    _, rig, pictures = balancing
    camera, picture = rig["cam02"], pictures["cam02"][0]
    twins = np.hstack([picture[:, 70:250]] * 2)
    view = BodyView(camera, floor=True)
    first = next(m for _ in range(9) if np.isfinite(m := view.look(twins, 0.1)).any())
    other = first[:, :2] + (540 if np.nanmean(first[:, 0]) < 540 else -540, 0)
    rays = np.c_[camera.undistort(other), np.ones(33)]
    for _ in range(3):
        marks = view.look(twins, 0.1, camera.position + 3 * rays @ camera.rotation)
    view.close()
    assert np.nanmedian(np.abs(marks[:, :2] - other)) < 60
