from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from bunraku.benchmarks.labeling import (
    MARKERS,
    nameless,
    nearest,
    performance,
    performer,
    scrambled,
    tally,
)
from bunraku.calibration import Labeler, calibrate_subject, label
from bunraku.calibration.labeling import label_take
from bunraku.motion import BunrakuError, BunrakuWarning, Event, Take


def scene(rate=120.0, start=6.0, seconds=2.0):
    return scrambled(performance(rate, start, seconds), rate, np.random.default_rng(1))


def live(cloud, rate=120.0, subjects=None):
    return label(nameless(cloud, rate), subjects or [performer()], causal=True).points


@pytest.mark.parametrize(("rate", "seconds"), [(30.0, 5), (120.0, 3), (484.0, 2)])
def test_a_still_calibration_labels_a_dance_at_any_rate(rate, seconds):
    cloud, truth = scene(rate, seconds=seconds)
    right, wrong = tally(live(cloud, rate), truth)
    assert right > 98 and wrong < 0.5
    assert right > tally(nearest(cloud, truth[0]), truth)[0]


def test_offline_labels_nearly_everything_and_reports_the_rest():
    cloud, truth = scene(seconds=3)
    take = replace(nameless(cloud, 120.0), events=(Event("Foot strike", 1.0),))
    labeling = label_take(take, [performer()])
    right, wrong = tally(labeling.take.points, truth)
    assert right > 99.7 and wrong < 0.1
    assert (labeling.take.names, labeling.take.events) == (MARKERS.names, take.events)
    assert labeling.share == pytest.approx(np.isfinite(truth).mean(), abs=0.004)
    everything = np.hstack([labeling.take.points, labeling.unused])[..., 0]
    np.testing.assert_array_equal(
        np.sort(everything)[:, : cloud.shape[1]], np.sort(cloud[..., 0])[:, : everything.shape[1]]
    )


def test_it_starts_upside_down():
    cloud, truth = scene(seconds=0.5)
    turn = Rotation.from_euler("xy", [170, 60], degrees=True).as_matrix()
    assert tally(live(cloud @ turn), truth @ turn)[0] > 98


def test_it_recovers_after_a_total_loss():
    (before, _), (after, truth) = scene(seconds=0.5), scene(start=14, seconds=1)
    found = live(np.concatenate([before, np.full_like(before, np.nan), after + 2]))
    assert np.isnan(found[60:120]).all()
    right, wrong = tally(found[130:], truth[10:] + 2)
    assert right > 98 and wrong < 0.5


def test_live_labels_do_not_depend_on_later_frames():
    cloud, _ = scene(seconds=1)
    np.testing.assert_array_equal(live(cloud)[:50], live(cloud[:50]))


def test_two_touching_performers_and_a_prop_stay_apart():
    first, second = performance(120, 6, 2), 0.93 * performance(120, 3, 2)
    # The second passes through the first one's arms.
    second += (first.mean(axis=1) - second.mean(axis=1))[:, None] * (1, 0, 1)
    second += np.linspace((-0.6, 0, 0.3), (0.6, 0, 0.3), len(first))[:, None]
    shape = np.array([[0, 0, 0], [0.11, 0, 0], [0, 0.17, 0.02], [0.05, 0.06, 0.23]])
    prop = first[:, [MARKERS.names.index("RFIN")]] + (0, 0, 0.07) + shape
    subjects = [
        performer(),
        calibrate_subject(Take(0.93 * performer().poses, MARKERS.names, 60), "partner"),
        calibrate_subject(Take(shape[None], tuple("abcd"), 60), "sword", rigid=True),
    ]
    cloud, truth = scrambled(np.hstack([first, second, prop]), 120, np.random.default_rng(2))
    labeled = label(nameless(cloud, 120), subjects, causal=True)
    assert labeled.names[43:45] == (f"performer:{MARKERS.names[-1]}", f"partner:{MARKERS.names[0]}")
    right, wrong = tally(labeled.points, truth)
    assert right > 97 and wrong < 0.5
    assert tally(labeled.points[:, -4:], truth[:, -4:])[0] > 90


def test_a_stranger_is_not_labeled():
    cloud, _ = scene(seconds=0.5)
    labeling = label_take(nameless(cloud * (1.3, 0.75, 1.3), 120), [performer()], causal=True)
    assert (labeling.absent, labeling.share) == (("performer",), 0)


def test_odd_frames_and_clocks_do_no_harm():
    labeler, pose = Labeler([performer()]), performance(120, 6, 0.1)[0]
    flood = np.random.default_rng(0).uniform(-9, 9, (3000, 3))
    for t, points in enumerate([np.empty((0, 3)), np.full((5, 3), np.inf), flood]):
        assert (labeler.step(t / 100, points) == -1).all()
    for t in (0.05, 0.05, 0.04, np.nan, 1e9):
        labeler.step(t, pose)
    for frame in range(30):
        found = labeler.step(frame / 120, np.vstack([[np.nan] * 3, pose]))
    assert found.tolist() == list(range(1, 45))


def test_a_wrist_that_was_swapped_in_the_calibration_is_mended():
    order, wrist = np.arange(44), [MARKERS.names.index(name) for name in ("LWRA", "LWRB")]
    order[wrist] = wrist[::-1]
    with pytest.warns(BunrakuWarning, match="LWRA and LWRB look swapped"):
        subject = calibrate_subject(Take(MARKERS.points[None, order], MARKERS.names, 60), "hasty")
    assert subject.poses[0] == pytest.approx(MARKERS.points)
    assert Labeler([subject]).step(0, MARKERS.points).tolist() == list(range(44))


def test_subjects_need_names_of_their_own():
    with pytest.raises(BunrakuError, match="Two subjects are named 'performer'"):
        Labeler([performer(), performer()])
