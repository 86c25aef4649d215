from dataclasses import replace

import numpy as np
import pytest
from calibration_scenes import chain, spacing_error, worst
from scipy.spatial.transform import Rotation

from bunraku.calibration.cameras import Camera, Rig, Sightings, calibrate_wand
from bunraku.calibration.cameras.simulation import (
    L_FRAME,
    film,
    film_sightings,
    lying_l_frame,
    ring_rig,
    waved_wand,
)
from bunraku.motion import BunrakuError

RIG, WAND = ring_rig(4), waved_wand(400)
PIXELS = film(RIG, WAND, outliers=0.02)
LYING = film_sightings(RIG, lying_l_frame(200), list(L_FRAME))


def calibrate(pixels, lenses=RIG, l_frame=None, ends=("a", "b"), **options):
    waved = Sightings.from_dense(pixels, sorted(lenses.names), ends)
    unposed = Rig(camera.posed(np.eye(3), np.zeros(3)) for camera in lenses)
    return calibrate_wand(waved, 0.5, unposed, l_frame, **options)


def with_camera(at, **changes):
    return Rig(replace(c, **changes) if n == at else c for n, c in enumerate(RIG))


def advice(result, grade):
    return " ".join(each.advice for each in result.findings if each.grade == grade)


def test_a_ring_stands_in_the_l_frames_world_whatever_the_order_of_its_lenses():
    result = calibrate(PIXELS, RIG.select(RIG.names[::-1]), LYING)
    off_mm, off_deg = worst(result.rig, RIG)
    assert off_mm < 2 and off_deg < 0.05
    assert result.grade == "pass" and result.floor == "l-frame"
    assert result.l_frame_m == pytest.approx((0.9, 0.6), abs=1e-3)
    assert 0.2 < result.error_px < 0.4 and 0.2 < result.length_error_mm < 1.5
    assert all(0.9 < each.used < 0.995 for each in result.cameras)


def test_unlabeled_blobs_among_standing_reflections():
    rng = np.random.default_rng(0)
    glint = rng.normal([300, 200], 0.3, (*PIXELS.shape[:2], 1, 2))
    blobs = np.concatenate([PIXELS, glint], axis=2)
    blobs = np.take_along_axis(blobs, rng.random(blobs.shape[:3]).argsort()[..., None], axis=2)
    result = calibrate(blobs, l_frame=film_sightings(RIG, lying_l_frame(200)), ends=None)
    assert result.grade == "pass" and worst(result.rig, RIG)[0] < 2


def test_facing_cameras_that_name_the_ends_the_other_way_round():
    pair, pixels = RIG.select(["cam_01", "cam_03"]), PIXELS[:, [0, 2]]
    pixels[:, 1] = pixels[:, 1, ::-1]
    result = calibrate(pixels, pair, film_sightings(pair, lying_l_frame(), list(L_FRAME)))
    assert worst(result.rig, pair)[0] < 5


def test_without_an_l_frame_the_world_is_roughly_upright():
    result = calibrate(PIXELS)
    assert result.floor == "guess" and spacing_error(result.rig, RIG) < 2
    assert all(
        abs(a.position[1] - b.position[1]) < 0.3 for a, b in zip(result.rig, RIG, strict=True)
    )


def test_a_chain_holds_and_its_weak_link_is_named():
    rig, pixels, link = chain(1400)
    result = calibrate(pixels, rig)
    assert result.grade != "fail" and spacing_error(result.rig, rig) < 10
    pixels[np.flatnonzero(link == 5)[22:]] = np.nan
    weak = calibrate(pixels, rig)
    assert weak.error_px < 0.3  # Each pair fits well, which says nothing.
    assert "cam_06 and cam_07 are weakly linked" in advice(weak, weak.grade)
    assert weak.doubt_mm > 2 * result.doubt_mm and weak.grade_of("cam_02") != "fail"


def test_a_wrong_lens_fails_until_it_is_refined():
    lenses = with_camera(2, matrix=RIG[2].matrix * [[1.03, 1, 1], [1, 1.03, 1], [1, 1, 1]])
    assert "cam_03 does not fit its lens" in advice(calibrate(PIXELS, lenses), "fail")
    result = calibrate(PIXELS, lenses, refine="focal")
    assert result.grade == "pass"
    assert result.rig[2].focal == pytest.approx(RIG[2].focal, rel=1e-3)


def test_lenses_are_found_from_a_rough_focal_length():
    rough = Rig(Camera(c.name, c.size, [[1000, 0, 960], [0, 1000, 540], [0, 0, 1]]) for c in RIG)
    result = calibrate(PIXELS, rough, refine="all")
    assert result.grade != "fail" and spacing_error(result.rig, RIG) < 15
    assert result.rig[0].distortions[0] == pytest.approx(RIG[0].distortions[0], abs=0.01)


@pytest.mark.parametrize(
    ("degrees", "grade", "words"),
    [(1, "fail", "cam_02 disagrees with the rig in frames 3"), (0.12, "weak", "cam_02 seems to")],
)
def test_a_camera_bumped_during_the_wave_is_named(degrees, grade, words):
    turn, pixels = Rotation.from_euler("x", degrees, degrees=True).as_matrix(), PIXELS.copy()
    bumped = with_camera(1, rotation=turn @ RIG[1].rotation, translation=turn @ RIG[1].translation)
    pixels[320:] = film(bumped, WAND)[320:]
    assert words in advice(calibrate(pixels), grade)


def test_a_late_camera_is_named():
    pixels = film(RIG, waved_wand(2000, reach=(1, 0.5, 1)))
    pixels[:, 3] = np.roll(pixels[:, 3], 1, axis=0)
    assert "cam_04 runs" in advice(calibrate(pixels), "fail")


@pytest.mark.parametrize(("at", "axis"), [(0, 0), (2, 1)])
def test_a_mirrored_camera_is_refused(at, axis):
    pixels = PIXELS.copy()
    pixels[:, at, :, axis] = RIG[at].size[axis] - pixels[:, at, :, axis]
    with pytest.raises(BunrakuError, match=f"picture of {RIG.names[at]} is mirrored"):
        calibrate(pixels)


def test_cameras_that_share_nothing_are_refused():
    pixels = PIXELS.copy()
    pixels[:300, 1] = pixels[300:, [0, 2, 3]] = np.nan
    with pytest.raises(BunrakuError, match=r"^cam_02 saw the wand together"):
        calibrate(pixels)
    pixels[:, 1] = np.nan
    with pytest.raises(BunrakuError, match=r"^cam_02 never saw"):
        calibrate(pixels)
    pixels[:, 1] = PIXELS[::-1, 1]
    with pytest.raises(BunrakuError, match=r"^what cam_02 saw"):
        calibrate(pixels)


def test_a_wand_on_one_line_or_in_one_plane_is_refused():
    along = WAND.mean(axis=1, keepdims=True)
    line = along * [1, 0, 0] + [[-0.25, 1, 0], [0.25, 1, 0]]
    with pytest.raises(BunrakuError, match="one line"):
        calibrate(film(RIG, line, outliers=0.02))
    with pytest.raises(BunrakuError, match="one plane"):
        calibrate(film(RIG, line + along * [0, 0, 1], outliers=0.02))


def test_points_of_a_turned_picture_are_refused():
    with pytest.raises(BunrakuError, match="cam_02 lie outside its picture of 1080 x 1920"):
        calibrate(PIXELS, with_camera(1, size=(1080, 1920)))


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (("origin", "z", "x"), "under the floor"),
        (("x", "origin", "z"), "meet at 34 degrees"),
        (("origin", "x", "y"), "lacks z"),
    ],
)
def test_a_misnamed_l_frame_is_refused(names, words):
    with pytest.raises(BunrakuError, match=words):
        calibrate(PIXELS[::4], l_frame=replace(LYING, points=names))


def test_a_real_wand(real_data):
    rows = np.loadtxt(real_data / "multicam/easywand/wandpts.csv", delimiter=",")
    matrices = ([[f, 0, 1168], [0, f, 864], [0, 0, 1]] for f in (2857, 2857, 4000))
    lenses = Rig(Camera(f"c{n}", (2336, 1728), matrix) for n, matrix in enumerate(matrices))
    pixels = rows.reshape(-1, 2, 3, 2).swapaxes(1, 2)
    held, refined = calibrate(pixels, lenses), calibrate(pixels, lenses, refine="all")
    apart = [np.linalg.norm(c.position - held.rig[0].position) / 0.5 for c in held.rig]
    assert apart == pytest.approx([0, 1.41, 6.63], rel=0.02)
    assert refined.grade == "weak" and refined.length_error_mm < held.length_error_mm / 2
