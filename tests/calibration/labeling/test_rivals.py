"""Points that are worn for a whole take, and are not the subject's."""

import numpy as np
import pytest
from subject_samples import RATE, SET, exercise, performer

from bunraku.benchmarks.labeling import nameless, tally
from bunraku.calibration import (
    Labeler,
    calibrate_subject,
    label,
    label_from_standing,
    load_subject,
    template_subject,
)
from bunraku.calibration.labeling import label_standing
from bunraku.calibration.labeling.searching import Search
from bunraku.capture import read_take
from bunraku.motion import BunrakuWarning, PointKind, Take
from bunraku.motion.arrays import present

THIGH = SET.names.index("LTHI")


@pytest.mark.parametrize("causal", [True, False])
def test_a_lasting_neighbour_does_not_stand_in_for_a_hidden_marker(causal):
    take, _, turns = exercise(1, 180)
    truth = take.points.copy()
    extra = truth[:, THIGH] + turns["leftUpperLeg"].apply([0, 0, 0.035])
    truth[70:150, THIGH] = np.nan
    standing = calibrate_subject(Take(SET.points[None], SET.names, RATE), "Ann")
    cloud = nameless(np.hstack([truth, extra[:, None]]), RATE)
    found = label(cloud, [standing], causal=causal).points
    assert not present(found[70:150, THIGH]).any()
    assert tally(found, truth)[0] > 95


def test_a_neighbour_that_the_calibration_rules_out_costs_no_label():
    take, _, turns = exercise(1, 90)
    extra = take.points[:, THIGH] + turns["leftUpperLeg"].apply([0, 0.06, 0])
    found = label(nameless(np.hstack([take.points, extra[:, None]]), RATE), [performer()])
    assert tally(found.points, take.points) == (100, 0)


def test_a_standing_pose_names_the_markers_that_an_extra_point_puts_in_doubt():
    cloud = np.vstack([SET.points, SET.points[THIGH] + (0, 0.06, 0.04)])
    with pytest.warns(BunrakuWarning, match="1 point.* taken for LTHI"):
        label_from_standing([nameless(cloud[None], RATE)], template_subject(SET.name))


def physical(path):
    take = read_take(path)
    return take.select([at for at in range(len(take.names)) if take.kind(at) is PointKind.MARKER])


def test_a_real_take_with_as_many_extra_points_as_markers(real_data):
    folder = real_data / "mocap/labeling/pig-39"
    raw = physical(folder / "take-movement.c3d")
    found = label(raw, [calibrate_subject(read_take(folder / "calibrate.c3d"), "Ann")])
    # The file's heels are made up: the measured ones are among its unlabeled points.
    kept = [at for at, name in enumerate(found.names) if not name.endswith("HEE")]
    truth = raw.points[:, [raw.names.index(found.names[at]) for at in kept]]
    right, wrong = tally(found.points[:, kept], truth)
    assert right > 90 and wrong == 0


def test_a_real_vsk_labels_its_wearer(real_data):
    folder = real_data / "mocap/labeling/pig-39"
    take = read_take(folder / "take-movement.c3d").markers()
    found = label(take, [load_subject(folder / "subject.vsk")], causal=True)
    truth = take.points[:, [take.names.index(name) for name in found.names]]
    assert tally(found.points, truth)[0] > 99


def test_a_real_marker_off_its_usual_place_is_named(real_data):
    take = read_take(real_data / "mocap/labeling/pig-legs-16/calibrate.c3d").markers()
    template = template_subject("plug-in-gait-16")
    found = label_standing(take.points[5], template)
    assert found.tolist() == [take.names.index(name) for name in template.names]


def test_skipped_frames_do_not_make_the_next_one_dearer(monkeypatch):
    efforts = []
    monkeypatch.setattr(Search, "run", lambda *given: efforts.append(given[-1]) or given[4])
    labeler = Labeler([performer()])
    for t in (0, 1 / 60, 0.2):
        labeler.step(t, SET.points)
    assert efforts[-1] == pytest.approx(efforts[-2])
