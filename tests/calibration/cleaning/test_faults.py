from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.signal import butter, sosfiltfilt

from bunraku.calibration import Fault, find_faults, repair, smooth
from bunraku.calibration.cleaning import automatic_cutoff
from bunraku.calibration.cleaning.swaps import cheapest_states
from bunraku.capture import read_take
from bunraku.motion import BunrakuError, Take
from bunraku.motion.arrays import present


def swapped(take, start, end, *pairs):
    points = take.points.copy()
    for pair in pairs:
        columns = [take.names.index(name) for name in pair]
        points[start:end, columns] = points[start:end, columns[::-1]]
    return replace(take, points=points)


def test_a_clean_take_has_no_faults(truth, subject, hide):
    assert find_faults(truth) == find_faults(hide(("left_toe head", 5, 90)), subject) == []


def test_spikes_and_ghosts_become_gaps(truth, hide):
    take = hide(("left_knee", 300, 310), ("left_knee", 330, 340), ("right_heel", 702, 720))
    at = truth.names.index
    take.points[100:102, at("left_toe")] += (0.03, 0, 0)
    take.points[310:330, at("left_knee")] = (0.3, 0.3, 0.3)
    take.points[500:560, at("forehead")] += (0, 0.04, 0.05)
    take.points[701, at("right_heel")] += (0, 0.03, 0)
    faults = find_faults(take)
    assert faults == [
        Fault("spike", ("left_toe",), 100, 102),
        Fault("ghost", ("left_knee",), 310, 330),
        Fault("ghost", ("forehead",), 500, 560),
        Fault("spike", ("right_heel",), 701, 702),
    ]
    points = repair(take, faults).points
    assert np.array_equal(present(points), (take.points == truth.points).all(axis=2))


def test_an_unlabeled_flicker_is_a_ghost(truth):
    extra = np.full((len(truth), 1, 3), np.nan)
    extra[50:52] = extra[100:200] = 1
    take = Take(np.concatenate([truth.points, extra], axis=1), (*truth.names, "*44"), truth.rate)
    assert find_faults(take) == [Fault("ghost", ("*44",), 50, 52)]


@pytest.mark.parametrize(
    ("start", "end", "pairs"),
    [
        (200, 320, [("left_toe", "left_little_toe")]),
        (200, 201, [("left_knee", "right_knee")]),
        (800, 960, [("left_ear", "right_ear")]),
        (100, 300, [(f"left_{n}", f"right_{n}") for n in ("ankle", "heel", "toe", "little_toe")]),
    ],
)
def test_swaps_are_undone_to_the_frame(truth, start, end, pairs):
    take = swapped(truth, start, end, *pairs)
    faults = find_faults(take)
    assert set(faults) == {Fault("swap", pair, start, end) for pair in pairs}
    assert np.array_equal(repair(take, faults).points, truth.points)


def test_a_swap_that_begins_and_ends_out_of_sight(hide):
    holed = hide(("left_heel left_toe", 190, 200), ("left_heel left_toe", 300, 310))
    take = swapped(holed, 200, 300, ("left_heel", "left_toe"))
    assert np.array_equal(repair(take, find_faults(take)).points, holed.points, equal_nan=True)


def test_a_subject_reveals_a_swap_that_lasts_the_whole_take(truth, subject):
    take = swapped(truth, 0, 960, ("forehead", "left_knee"))
    assert find_faults(take, subject) == [Fault("swap", ("forehead", "left_knee"), 0, 960)]


@pytest.mark.parametrize(
    "fault",
    [
        Fault("swap", ("head",), 0, 5),
        Fault("ghost", ("tail",), 0, 5),
        Fault("spike", ("head",), 5, 961),
    ],
)
def test_a_fault_of_another_take_is_refused(truth, fault):
    with pytest.raises(BunrakuError):
        repair(truth, [fault])


def test_viterbi_agrees_with_trying_every_path():
    rng, paths = np.random.default_rng(0), np.array(list(product([False, True], repeat=7)))
    for _ in range(50):
        costs, switches = rng.normal(size=7), rng.normal(0.5, 1, 6)
        best = paths[np.argmin(paths @ costs + np.diff(paths) @ switches)]
        assert np.array_equal(cheapest_states(costs, switches), best)


@pytest.mark.parametrize("name", ["cmu-85/take-breakdance", "pig-35/take-walk"])
def test_real_clean_takes_raise_no_alarm(real_data, name):
    assert find_faults(read_take(real_data / f"mocap/labeling/{name}.c3d")) == []


def waves(hz, rate=200.0):
    t = np.arange(2000) / rate
    return Take(np.sin(2 * np.pi * hz * t)[:, None, None] * np.ones(3), ("a",), rate)


@pytest.mark.parametrize("hz", [1, 6, 12, 40])
def test_smoothing_is_a_butterworth_filter_both_ways(hz):
    take = waves(hz)
    sections = butter(2, 6 / (2**0.5 - 1) ** 0.25, fs=take.rate, output="sos")
    expected = sosfiltfilt(sections, take.points, axis=0)
    np.testing.assert_allclose(smooth(take, 6).points[200:-200], expected[200:-200], atol=0.01)


def test_smoothing_keeps_gaps_and_does_not_reach_across_long_ones():
    points = np.arange(100.0)[:, None, None] * (0.01, 0, 0)
    points[50:] += 5
    points[[10, 11, *range(40, 60), *range(61, 80)]] = np.nan
    np.testing.assert_allclose(smooth(Take(points, ("a",), 100.0), 5).points, points, atol=1e-9)


def test_the_automatic_cutoff_follows_the_motion_and_removes_most_noise():
    noise = np.random.default_rng(0).normal(0, 0.01, (2000, 1, 3))
    slow, fast = (replace(take, points=take.points + noise) for take in (waves(0.5), waves(4)))
    assert automatic_cutoff(slow) < 8 < automatic_cutoff(fast)
    assert (smooth(slow).points - waves(0.5).points).std() < 0.004


@pytest.mark.parametrize("hz", [0, -1, 100, np.nan])
def test_an_impossible_cutoff_is_refused(hz):
    with pytest.raises(BunrakuError, match="Choose a cutoff"):
        smooth(waves(1), hz)
