"""What edits do to a draft, and how their list is kept."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from lab_samples import FRAMES, GAP, HIDDEN, nameless, truth

from bunraku.capture import read_take, write_motion
from bunraku.motion import BunrakuError, Timecode
from bunraku.motion.arrays import present
from bunraku.server.lab import tasks
from bunraku.server.lab.draft import Draft
from bunraku.server.lab.editing import Editor
from bunraku.server.lab.history import History, history_path, read_history
from bunraku.server.lab.sticks import sticks
from bunraku.server.lab.view import view_of
from bunraku.server.messages.lab import Edit


def edited(draft, kind, **fields):
    return Editor({}).apply(draft, Edit(kind=kind, **fields))


def nearest(draft, frame, place):
    cloud = np.r_[draft.take.points[frame], draft.unused[frame]]
    return int(np.nanargmin(np.linalg.norm(cloud - place, axis=1)))


def test_a_clicked_point_is_followed_through_shuffled_frames_until_it_is_lost():
    knee, draft = truth().points[:, truth().names.index(HIDDEN)], Draft.of(nameless())
    named = edited(draft, "relabel", frame=20, point=nearest(draft, 20, knee[20]), marker="Knee")
    assert named.take.names == ("Knee",)
    assert (named.take.points[: GAP.start, 0] == knee[: GAP.start]).all()
    assert np.isnan(named.take.points[GAP.start :]).all()


def test_no_relabeling_loses_or_invents_a_measured_point():
    rng, draft = np.random.default_rng(1), Draft.of(nameless())

    def measured(draft):
        return [sorted(map(tuple, each[present(each)])) for each in draft.cloud().points]

    before = measured(draft)
    for _ in range(40):
        start, frame, last = np.sort(rng.integers(FRAMES, size=3)).tolist()
        count = len(draft.take.names)
        point = int(rng.integers(count + 3))
        marker = str(rng.choice(["a", "b", "c", "d", *([""] if point < count else [])]))
        span = {"start": start, "end": last + 1}
        draft = edited(draft, "relabel", frame=frame, point=point, marker=marker, **span)
    assert draft.take.names and measured(draft) == before


def test_a_swap_holds_only_for_its_frames_and_mending_undoes_it():
    a, b = (truth().names.index(name) for name in ("LWRA", "RKNE"))
    swapped = edited(Draft.of(truth()), "relabel", point=a, marker="RKNE", start=90)
    assert (swapped.take.points[90:, [a, b]] == truth().points[90:, [b, a]]).all()
    assert (swapped.take.points[:90] == truth().points[:90]).all()
    assert (edited(swapped, "repair").take.points == truth().points).all()


def test_one_gap_is_filled_by_hand_and_not_counted_as_labeled():
    draft = Draft.of(truth())
    for point in (0, 1):
        draft = edited(draft, "relabel", point=point, marker="", start=30, end=40)
    filled = edited(draft, "fill", marker=truth().names[1], start=30, end=40)
    assert view_of("", "", filled, History()).spans.tolist() == [[0, 30, 40, 0], [1, 30, 40, 1]]
    assert filled.take.points[30:40, 1] == pytest.approx(truth().points[30:40, 1], abs=0.01)
    assert filled.percent_labeled == draft.percent_labeled == pytest.approx(100 - 2000 / 44 / 120)


def test_a_crop_keeps_channels_events_and_timecode_in_step(tmp_path):
    write_motion(truth(), tmp_path / "raw.c3d")
    cropped = edited(Draft.of(read_take(tmp_path / "raw.c3d")), "crop", start=30, end=90)
    write_motion(cropped.take, tmp_path / "out.c3d")
    take = read_take(tmp_path / "out.c3d")
    assert take.points == pytest.approx(truth().points[30:90], abs=1e-5)
    assert take.analog.values[:, 0] == pytest.approx(np.arange(300, 900))
    assert [(each.label, round(each.t, 4)) for each in take.events] == [("Foot Strike", 0.5)]
    view = view_of("", "", Draft.of(take), History())
    assert view.sheet.timecode_s == 36_000.5
    assert np.frombuffer(view.envelope(0, 0, 1), "<f4")[[0, -1]] == pytest.approx([300, 309])


def test_drop_frame_timecode_counts_the_frames_that_passed():
    take = replace(truth(), timecode=Timecode((0, 10, 0, 0), 29.97, drop_frame=True))
    assert view_of("", "", Draft.of(take), History()).sheet.timecode_s * 30 == pytest.approx(17_982)


def test_frames_that_a_stream_lost_become_empty_and_no_point_is_interpolated():
    times = (np.arange(FRAMES) + 30 * (np.arange(FRAMES) >= 40)) / truth().rate
    draft = Draft.of(replace(nameless(), times=times))
    assert len(draft.take) == FRAMES + 30 and np.isnan(draft.unused[40:70]).all()
    assert (draft.unused[70] == nameless().points[40]).all()


def test_sticks_follow_the_limbs_of_a_single_pose():
    names = truth().names
    joined = {frozenset((names[a], names[b])) for a, b in sticks(names, truth().points[:1])}
    assert {frozenset(("LSHO", "LELB")), frozenset(("RASI", "RTHI"))} <= joined
    assert frozenset(("LHEE", "RHEE")) not in joined


@pytest.fixture
def raw(tmp_path):
    write_motion(truth(), path := tmp_path / "walk.c3d")
    return path


def test_a_list_of_version_1_opens_with_its_undone_edit(raw):
    shutil.copy(Path(__file__).with_name("version1.edits.json"), history_path(raw))
    assert tasks.open_take(raw, {}).sheet.frames == 100
    assert tasks.step_history(raw, {}, 1).sheet.names[-1] == "Neck"
    assert tasks.step_history(raw, {}, 1).sheet.applied == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"format": "bunraku.edits", "version": 2}), "newer"),
        ("[1", "damaged"),
        ('{"format": "bunraku.edits", "version": 1, "edits": [{"kind": "?"}]}', "damaged"),
    ],
)
def test_a_bad_list_is_refused_and_left_alone(raw, text, cause):
    history_path(raw).write_text(text)
    with pytest.raises(BunrakuError, match=rf"walk.c3d.edits.json.*{cause}"):
        tasks.edit_take(raw, {}, Edit(kind="crop", start=1))
    assert history_path(raw).read_text() == text


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "crop", "start": 5, "end": 5},
        {"kind": "crop", "end": FRAMES + 1},
        {"kind": "relabel", "point": 44, "marker": "A"},
        {"kind": "relabel", "point": 0, "marker": "*3"},
        {"kind": "label", "subjects": ["Nobody"]},
        {"kind": "standing", "marker_set": "set.vsk"},
        {"kind": "smooth", "cutoff_hz": 500},
    ],
)
def test_a_refused_edit_is_not_kept(raw, fields):
    with pytest.raises(BunrakuError):
        tasks.edit_take(raw, {}, Edit(**fields))
    assert read_history(raw).edits == []
