import numpy as np
import pytest
from scipy.optimize import least_squares
from scipy.spatial.distance import cdist

from bunraku.benchmarks.triangulation import photograph, tally
from bunraku.calibration.cameras.markers.blobs import Mask, find_blobs
from bunraku.calibration.cameras.markers.cloud import Matcher
from bunraku.calibration.cameras.markers.offline import track_blobs
from bunraku.calibration.cameras.markers.rehearsal import Rehearsal
from bunraku.calibration.cameras.markers.tracker import MarkerTracker
from bunraku.calibration.cameras.simulation import film, ring_rig
from bunraku.calibration.cameras.triangulation import triangulate
from bunraku.characters.cast import demo_lesson
from bunraku.motion import BunrakuError, BunrakuWarning

RIG = ring_rig()
BODY = demo_lesson().points[::2][:130]


def test_labeled_points_are_those_of_least_squares():
    [pixels] = film(RIG, BODY[:1, :5], noise_px=1)
    weights = np.random.default_rng(0).uniform(0.2, 1, pixels.shape[:2])
    for at, point in enumerate(triangulate(RIG, pixels, weights).points):
        scale = np.sqrt(weights[:, at, None])

        def errors(p, at=at, scale=scale):
            return np.nan_to_num(scale * (RIG.project(p[None])[:, 0] - pixels[:, at])).ravel()

        assert point == pytest.approx(least_squares(errors, BODY[0, at]).x, abs=1e-4)


def test_wrong_views_are_left_out_and_one_view_is_no_point():
    pixels = film(RIG, BODY[:5], dropouts=0)
    pixels[:, :3] += 30
    pixels[:, 1:, 0] = np.nan
    made = triangulate(RIG, pixels, tolerance_px=2)
    assert np.isnan(made.points[:, 0]).all()
    assert made.used[:, 3:, 1:].all() and not made.used[:, :3].any()
    assert np.abs(made.points - BODY[:5])[:, 1:].max() < 0.004


def test_blobs_are_found_to_a_fraction_of_a_pixel_and_lamps_are_not():
    rng = np.random.default_rng(0)
    blobs = np.c_[np.arange(20, 620, 30), np.full(20, 50)] + rng.random((20, 2))
    picture = photograph((640, 360), blobs, 2.5, rng)
    picture[200:300, 100:200] = picture[150:152, 300:325] = picture[:3, :3] = 255
    for each in (picture, np.dstack([picture] * 3)):
        found = find_blobs(each)
        assert len(found) == 20
        assert cdist(blobs, found).min(axis=1).max() < 0.05
    assert find_blobs(np.full((9, 9), 255, np.uint8)).shape == (0, 2)


def test_a_mask_hides_what_stands_or_flickers_and_not_what_passes():
    pictures = [np.array([[9.0, 9], [20 * t, 50], [99, 99]])[: 2 + t % 2] for t in range(30)]
    assert Mask.of_standing(pictures).apply(pictures[5]).tolist() == [[100, 50]]


@pytest.mark.parametrize(
    ("cameras", "hidden", "least"), [(8, 0.05, 99.5), (8, 0.4, 97), (4, 0, 99)]
)
def test_markers_are_found_without_ghosts(cameras, hidden, least):
    rig = ring_rig(cameras)
    tracker, frames = MarkerTracker(rig), film(rig, BODY, outliers=0.02, dropouts=hidden)
    found, ghosts = tally([tracker.step(at / 30, each) for at, each in enumerate(frames)], BODY)
    assert found > least and ghosts < 1 and not tracker.bumped


def test_the_kernels_agree_with_numpy():
    [pixels] = film(RIG, BODY[:1], dropouts=0)
    cloud = Matcher(RIG).match(pixels)
    np.testing.assert_allclose(cloud.rays, RIG.undistort(pixels), atol=1e-8)
    assert np.median(cdist(cloud.points, triangulate(RIG, pixels).points).min(axis=1)) < 1e-9
    nearest = [
        cdist(*pair).min(axis=1) for pair in zip(RIG.project(cloud.points), pixels, strict=True)
    ]
    assert cloud.misses_px == pytest.approx(np.median(nearest, axis=1), rel=0.15)
    assert Matcher(RIG).match(pixels[:, :0]).points.shape == (0, 3)


def test_the_tolerance_follows_a_rough_rig():
    tracker = MarkerTracker(RIG)
    for at, blobs in enumerate(film(RIG, BODY[:40], noise_px=1)):
        points = tracker.step(at / 20, blobs)
    assert tracker.tolerance_px > 4 and len(points) <= 45 and not tracker.bumped


@pytest.mark.parametrize(("degrees", "metres"), [(0.3, 0), (10, 0.2)])
def test_a_bumped_camera_is_named_and_recovered(degrees, metres):
    volume = Rehearsal()
    volume.bump("cam_05", degrees, metres)
    blobs = np.r_[film(RIG, BODY[:30]), film(volume.rig, BODY[30:])]
    with pytest.warns(BunrakuWarning, match=r"by frame 3\d, camera 'cam_05' had turned") as told:
        filmed = track_blobs(RIG, blobs, 20, None, None)
    turned = float(str(told[0].message).split()[7])
    assert len(told) == 1 and turned == pytest.approx(degrees, abs=0.04)
    assert tally([each[np.isfinite(each[:, 0])] for each in filmed.take.points], BODY)[0] > 99.5


def test_a_covered_camera_is_not_bumped_and_one_that_sees_nonsense_is_not_recovered():
    blobs, tracker = film(RIG, BODY[:45]), MarkerTracker(RIG)
    blobs[:, 0] = np.nan
    blobs[:, 0, 0] = 100
    blobs[:, 1] = np.random.default_rng(0).uniform(400, 800, blobs[:, 1].shape)
    for at, views in enumerate(blobs):
        tracker.step(at / 20, views)
    assert tracker.bumped == ("cam_02",)
    with pytest.raises(BunrakuError, match="no pose of camera 'cam_02'"):
        tracker.recover("cam_02")
