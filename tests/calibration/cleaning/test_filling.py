from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from bunraku.benchmarks.gaps import error_mm, splined, with_gaps
from bunraku.calibration import Filler, WrongSubjectError, calibrate_subject, fill
from bunraku.calibration.cleaning import gaps
from bunraku.calibration.cleaning.live_kernels import carry
from bunraku.capture import read_take
from bunraku.motion import BunrakuError, PointKind, Take
from bunraku.motion.arrays import present

HAND = "left_wrist left_thumb left_index left_fingertip left_pinky"


@pytest.mark.parametrize("calibrated", [True, False])
def test_gaps_are_filled_far_better_than_by_a_spline(truth, subject, calibrated):
    holed = with_gaps(truth)
    seen, filled = present(holed.points), fill(holed, subject if calibrated else None)
    assert present(filled.points).all() and np.array_equal(filled.filled, ~seen)
    assert np.array_equal(filled.points[seen], holed.points[seen])
    assert error_mm(filled, truth, holed) < min(6, error_mm(splined(holed), truth, holed) / 3)
    assert np.array_equal(fill(holed, subject if calibrated else None).points, filled.points)


@pytest.mark.parametrize(
    ("gaps_cut", "limit_mm"),
    [
        ([("left_toe", 0, 60), ("right_ear", 880, 960)], 8),
        ([(HAND, 100, 160)], 15),
        ([("forehead", 0, 960)], 8),
        ([("left_knee", 50, 52), ("left_knee", 53, 54)], 2),
    ],
)
def test_ends_whole_segments_and_markers_never_seen(truth, subject, hide, gaps_cut, limit_mm):
    holed = hide(*gaps_cut)
    filled = fill(holed, subject)
    assert present(filled.points).all() and error_mm(filled, truth, holed) < limit_mm


def test_a_blackout_is_bridged_but_an_empty_stage_stays_empty(truth, hide):
    everyone = " ".join(truth.names)
    filled = fill(hide((everyone, 0, 30), (everyone, 100, 112), (everyone, 400, 800)))
    assert gaps(filled)[0].spans == ((0, 30), (400, 800))
    assert np.linalg.norm(filled.points - truth.points, axis=2)[100:112].mean() < 0.005


def test_a_glimpse_of_a_lone_point_is_not_spun_out(truth):
    ball = np.full((len(truth), 1, 3), np.nan)
    ball[:30] = (1.5, 0.1, 1.0)
    take = Take(np.concatenate([truth.points, ball], axis=1), (*truth.names, "ball"), truth.rate)
    assert not present(fill(take).points[60:, -1]).any()


def test_the_subject_is_found_among_performers_and_lends_a_channel(truth, subject):
    names = [f"Bo:{name}" for name in truth.names] + [f"Ann:{name}" for name in truth.names]
    points = np.concatenate([1.3 * truth.points[::-1] + 2, truth.points], axis=1)
    lacking = names.index("Ann:forehead")
    take = Take(points, tuple(names), truth.rate).select([i for i in range(88) if i != lacking])
    filled = fill(take, subject)
    assert filled.names == (*take.names, "Ann:forehead") and filled.filled[:, -1].all()
    assert np.linalg.norm(filled.points[:, -1] - points[:, lacking], axis=1).mean() < 0.008


def test_long_gaps_model_outputs_and_unlabeled_points_can_be_left(hide):
    holed = hide(("pelvis waist chest", 10, 20), ("chest", 200, 300))
    kinds = (PointKind.MARKER, PointKind.ANGLE, *[PointKind.MARKER] * 42)
    holed = replace(holed, names=("*1", *holed.names[1:]), kinds=kinds)
    filled = fill(holed, longest_s=0.5)
    assert not present(filled.points[10:20, :2]).any()
    chest = gaps(filled)[0]
    assert (chest.marker, chest.spans, chest.filled) == ("chest", ((200, 300),), ((10, 20),))
    assert chest.percent_present == pytest.approx(100 * 860 / 960)
    assert gaps(fill(filled))[0].filled == ((10, 20), (200, 300))


def test_what_cannot_be_filled_is_refused(truth, subject):
    with pytest.raises(BunrakuError, match="bunraku label"):
        fill(replace(truth, names=tuple(f"*{i}" for i in range(44))))
    with pytest.raises(WrongSubjectError, match="mm from where"):
        fill(replace(truth, points=1.3 * truth.points), subject)
    with pytest.raises(WrongSubjectError, match="lacks the markers"):
        fill(replace(truth, names=tuple(name.upper() for name in truth.names)), subject)


@pytest.mark.parametrize("seed", range(25))
def test_any_small_take_keeps_its_samples(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rng.integers(1, 40), rng.integers(1, 7), 3)) * rng.choice([0, 0.1])
    points[rng.random(points.shape[:2]) < rng.random()] = np.nan
    filled = fill(Take(points, tuple("abcdef"[: points.shape[1]]), rng.choice([10.0, 100.0])))
    seen = present(points)
    assert np.array_equal(filled.points[seen], points[seen])
    assert np.array_equal(filled.filled, present(filled.points) & ~seen)


def test_a_real_walk(real_data):
    folder = real_data / "mocap/labeling/pig-legs-16"
    truth = read_take(folder / "take-walk.c3d").markers()
    holed = with_gaps(truth)
    filled = fill(holed, calibrate_subject(read_take(folder / "calibrate.c3d"), "legs"))
    assert present(filled.points).all() and error_mm(filled, truth, holed) < 6


def live(subject, take):
    filler = Filler(subject)
    shown = [filler.step(i / take.rate, points) for i, points in enumerate(take.points)]
    return replace(take, points=np.array(shown))


def test_live_filling_follows_hidden_markers_and_moves_no_other(truth, subject, hide):
    holed = hide(("forehead", 0, 960), ("left_toe", 100, 160), ("right_pinky", 480, 600))
    shown, seen = live(subject, holed), present(holed.points)
    assert np.array_equal(shown.points[seen], holed.points[seen])
    assert present(shown.points).all() and error_mm(shown, truth, holed) < 10


def test_live_filling_gives_up_without_helpers_and_recovers(truth, subject, hide):
    shown = live(subject, hide((" ".join(truth.names), 100, 200), ("forehead", 200, 300)))
    assert present(shown.points[:105]).all() and not present(shown.points[108:200]).any()
    assert np.linalg.norm(shown.points[200:] - truth.points[200:], axis=2).max() < 0.02


def test_live_filling_gives_up_on_helpers_that_fly_apart_and_survives_odd_times(truth, subject):
    filler, points = Filler(subject), truth.points[0].copy()
    filler.step(5.0, points)
    points[6] = np.nan
    for t in (5.0, 1.0, np.nan, 2.0):
        assert np.allclose(filler.step(t, points)[6], truth.points[0, 6], atol=1e-3)
    assert np.isnan(filler.step(2.01, 3 * points)[6]).all()


@pytest.mark.parametrize("flatness", [1, 0])
def test_the_rigid_fit_agrees_with_scipy(flatness):
    rng = np.random.default_rng(0)
    before, weights = rng.normal(size=(6, 3)) * (1, 1, flatness), rng.random(6)
    after = Rotation.random(rng=rng).apply(before) + rng.normal(1, 0.05, (6, 3))
    old, new = (np.average(each, axis=0, weights=weights) for each in (before, after))
    turn, _ = Rotation.align_vectors(after - new, before - old, weights)
    expected = turn.apply((1, 2, 3) - old) + new
    np.testing.assert_allclose(carry(before, after, weights, (1.0, 2.0, 3.0)), expected)
