import re
import struct
from dataclasses import replace

import cv2
import numpy as np
import pytest
from calibration_scenes import board_pictures, board_pixels, desk_rig, spacing_error

from bunraku.calibration.cameras import (
    Board,
    Rig,
    calibrate_board,
    calibrate_lenses,
    find_board,
    triangulate,
    write_board,
)
from bunraku.calibration.cameras.boards.filming import BoardViews
from bunraku.calibration.cameras.boards.finding import CornerFinder
from bunraku.calibration.cameras.boards.printing import board_picture
from bunraku.motion import BunrakuError, BunrakuWarning

CHARUCO, CHESS = Board.parse("charuco:5x4:45mm"), Board.parse("chessboard:7x7:28mm")
RIG, COUNT = desk_rig(), 10


@pytest.fixture(scope="module")
def pictures():
    """An inverted, two-sided print. The last camera sees its back."""
    return [list(board_pictures(camera, CHARUCO, COUNT, inverted=True)) for camera in RIG]


def write_folder(folder, pictures, stem="shot"):
    folder.mkdir(exist_ok=True)
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{stem}{number}.bmp"), picture)
    return folder


def write_video(path, pictures, rate=10):
    size = pictures[0].shape[::-1]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, size, False)
    for picture in pictures:
        video.write(np.ascontiguousarray(picture))
    video.release()
    return path


def views(board, pixels, rig=RIG):
    return BoardViews(board, rig.names, ((640, 480),) * len(rig), np.arange(len(pixels)), pixels)


@pytest.mark.parametrize(
    "spec", ["charuco:5x7:35mm", "charuco:4x6:54mm:5x5_1000:marker=0.8:legacy"]
)
def test_our_print_is_opencvs(spec):
    board = Board.parse(spec)
    ours = board_picture(board, 280)[140:-140, 140:-140]
    assert str(board) == spec
    assert (board.opencv().generateImage(ours.shape[::-1]) != ours).mean() < 0.01


def test_boards_are_described_in_any_case_and_unit():
    assert Board.parse(" ChArUco:5X4:4,5cm:DICT_4X4_50") == CHARUCO
    for spec in ("charuco", "charuco:5x4:45", "dots:5x4:4cm", "charuco:5x4:4cm:big"):
        with pytest.raises(BunrakuError, match="as in charuco:5x7"):
            Board.parse(spec)


def test_prints_state_their_true_size(tmp_path):
    for name in ("b.png", "b.svg", "b.pdf"):
        assert write_board(CHARUCO, tmp_path / name, two_sided=name == "b.pdf") == "A4 or Letter"
    png, pdf = (tmp_path / "b.png").read_bytes(), (tmp_path / "b.pdf").read_bytes()
    corners = CornerFinder(CHARUCO).find(cv2.imread(str(tmp_path / "b.png"), cv2.IMREAD_GRAYSCALE))
    (dots_a_metre,) = struct.unpack_from(">I", png, png.index(b"pHYs") + 4)
    assert (corners[1, 0] - corners[0, 0]) / dots_a_metre == pytest.approx(0.045, rel=1e-3)
    assert 'width="279mm" height="210mm" viewBox="0 0 279 210"' in (tmp_path / "b.svg").read_text()
    starts = [int(each) for each in re.findall(rb"(\d{10}) 00000 n", pdf)]
    assert all(pdf[at:].startswith(b"%d 0 obj" % n) for n, at in enumerate(starts, start=1))
    assert pdf.count(b"/Type/Page/") == 2 and b" 45.0000 45.0000 re" in pdf


def test_lenses_and_poses_from_an_inverted_two_sided_print(tmp_path, pictures):
    for name, own in zip(RIG.names, pictures, strict=True):
        write_folder(tmp_path, own, f"{name}_")
    (tmp_path / "cam1_3.bmp").unlink()
    with pytest.warns(BunrakuWarning, match="cam0 10, cam1 9, cam2 10"):
        seen = find_board(CHARUCO, [tmp_path])
    result = calibrate_board(seen, floor_frame=0)
    assert result.grade != "fail" and spacing_error(result.rig, RIG) < 3
    assert [c.focal[0] for c in result.rig] == pytest.approx([c.focal[0] for c in RIG], rel=0.004)
    lying = triangulate(result.rig, seen.pixels[0]).points
    assert np.nanmax(np.abs(lying[:, 1])) < 1e-3 and result.rig[0].position[1] > 0


def test_videos_of_other_sizes_rates_and_starts(tmp_path, pictures):
    turned = [np.rot90(each) for each in pictures[1] for _ in range(2)]
    early = [pictures[2][5]] * 3 + pictures[2]
    videos = [
        write_video(tmp_path / "cam0.avi", pictures[0]),
        write_video(tmp_path / "cam1.avi", turned, rate=20),
        write_video(tmp_path / "cam2.avi", early),
    ]
    seen = find_board(CHARUCO, videos, starts={"cam2": 3})
    result = calibrate_board(seen)
    assert result.rig["cam1"].size == (480, 640) and spacing_error(result.rig, RIG) < 5
    with pytest.raises(BunrakuError, match="cam1 are 480 x 640, but its lens is for ones turned"):
        calibrate_board(seen, RIG)
    with pytest.warns(BunrakuWarning, match="cam2 13"):
        unaligned = find_board(CHARUCO, videos[::2])
    with pytest.raises(BunrakuError, match=r"cam2 saw .* started on the same frame"):
        calibrate_board(unaligned)


@pytest.mark.parametrize(
    "spec", ["charuco:4x5:45mm", "charuco:5x4:45mm:6x6", "chessboard:9x9:45mm"]
)
def test_a_wrong_board_is_refused_and_the_right_one_named(tmp_path, pictures, spec):
    with pytest.raises(BunrakuError, match="seem to show charuco:5x4:45mm:"):
        find_board(Board.parse(spec), [write_folder(tmp_path / "cam0", pictures[0][:1])])


def test_a_folder_whose_pictures_differ_in_size_is_refused(tmp_path, pictures):
    folder = write_folder(tmp_path / "cam0", [pictures[0][0], np.rot90(pictures[0][1])])
    with pytest.raises(BunrakuError, match=r"shot1\.bmp: picture 1 is 480 x 640"):
        find_board(CHARUCO, [folder])


def test_a_chessboard_given_by_its_inner_corners_is_corrected(tmp_path):
    folder = write_folder(tmp_path / "cam0", board_pictures(RIG[0], CHESS, 3))
    with pytest.warns(BunrakuWarning, match="read as chessboard:7x7:28mm"):
        seen = find_board(replace(CHESS, columns=6, rows=6), [folder])
    true = board_pixels(RIG, CHESS, 3, noise_px=0)[:, :1]
    misses = np.linalg.norm(seen.pixels[:, 0, CHESS.orders] - true, axis=-1)
    assert misses.mean(axis=2).min(axis=1).max() < 0.1


def test_a_chessboard_counted_from_any_corner_in_each_picture():
    orders = CHESS.orders[np.random.default_rng(0).integers(8, size=(12, 3))]
    pixels = np.take_along_axis(board_pixels(RIG, CHESS, 12), orders[..., None], axis=2)
    result = calibrate_board(views(CHESS, pixels), RIG)
    assert spacing_error(result.rig, RIG) < 0.5 and result.length_error_mm < 0.3


def test_mirrored_cameras_never_pass():
    front = Rig(RIG.cameras[:2])
    pixels = board_pixels(RIG, CHARUCO, 12)
    pixels[:, 1, :, 0] = 639 - pixels[:, 1, :, 0]
    with pytest.raises(BunrakuError, match="picture of cam1 is mirrored"):
        calibrate_board(views(CHARUCO, pixels))
    pixels[:, 0, :, 0] = 639 - pixels[:, 0, :, 0]
    result = calibrate_board(views(CHARUCO, pixels[:, :2], front))
    assert result.grade == "fail" and "shows the board mirrored" in result.report()["advice"][0]


def test_a_board_that_is_never_tilted_tells_no_lens():
    points = CHARUCO.corners + np.random.default_rng(0).uniform(-0.1, 0.1, (10, 1, 3))
    one = desk_rig([0])
    pixels = one.project(points) + np.random.default_rng(1).normal(0, 0.2, (10, 1, 12, 2))
    assert (
        "focal length is uncertain"
        in calibrate_lenses(views(CHARUCO, pixels, one)).report()["advice"][0]
    )


def test_lenses_alone_need_no_shared_instants():
    pixels = np.stack([board_pixels(RIG, CHESS, 15, seed)[:, seed] for seed in range(3)], axis=1)
    lenses = calibrate_lenses(views(CHESS, pixels)).rig
    assert [c.focal[0] for c in lenses] == pytest.approx([c.focal[0] for c in RIG], rel=0.01)


def test_real_chessboard_pairs(real_data):
    seen = find_board(Board.parse("chessboard:10x7:1m"), [real_data / "multicam/opencv_stereo"])
    result = calibrate_board(seen)
    left, right = result.rig["left"], result.rig["right"]
    assert result.grade == "pass" and result.error_px < 0.22
    assert (left.focal[0], right.focal[0]) == pytest.approx((533, 537), abs=2)
    assert np.linalg.norm(left.position - right.position) == pytest.approx(3.33, abs=0.02)


@pytest.mark.slow
def test_real_videos(real_data):
    seen = find_board(Board.parse("charuco:4x5:54mm"), [real_data / "multicam/caliscope_4cam"])
    result = calibrate_board(seen)
    assert result.grade == "weak" and result.error_px < 0.46 and result.length_error_mm < 0.27
