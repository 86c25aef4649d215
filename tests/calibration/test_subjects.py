import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from subject_samples import SET, VST, carried_prop, exercise, performer

from bunraku.calibration import (
    calibrate_subject,
    label_from_standing,
    load_subject,
    save_subject,
    solve,
    template_subject,
)
from bunraku.calibration.subjects.marker_set import MARKER_SETS
from bunraku.calibration.subjects.name_map import read_name_map
from bunraku.calibration.subjects.quality import quality_report
from bunraku.capture import read_take
from bunraku.motion import BunrakuError, BunrakuWarning, PointKind, Take


def test_segments_distances_and_verdict_of_a_full_exercise():
    subject, report = performer(), quality_report(performer())
    assert (report["verdict"], report["kind"], report["advice"]) == ("good", "human", [])
    assert [row["bone"] for row in report["markers"]] == list(SET.carriers)
    assert {"LKNE", "LKNM", "LTIB", "LANK"} in map(set, report["segments"])
    head = [at for at, part in enumerate(SET.carriers) if part == "head"]
    true = squareform(pdist(SET.points[head]))
    assert subject.distances[np.ix_(head, head)] == pytest.approx(true, abs=0.001)
    json.dumps(report, allow_nan=False)


def test_model_outputs_unlabeled_points_and_empty_labels_are_left_out():
    take = exercise(frames=20)[0]
    extra = np.ones((20, 3, 3)) * [[1.0], [2.0], [np.nan]]
    names = (*(f"Ann:{name}" for name in take.names), "Ann:LHJC", "*44", "Ann:LOST")
    kinds = (*[PointKind.MARKER] * 44, PointKind.VIRTUAL, PointKind.MARKER, PointKind.MARKER)
    subject = calibrate_subject(Take(np.hstack([take.points, extra]), names, 60, kinds=kinds), "x")
    assert (subject.names, subject.absent) == (SET.names, ("LOST",))


def test_each_frame_may_lack_a_different_marker():
    take = exercise(frames=88)[0]
    points = take.points.copy()
    points[np.arange(88), np.arange(88) % 44] = np.nan
    first = calibrate_subject(replace(take, points=points), "x").poses[0]
    assert np.linalg.norm(take.points - first, axis=2).max(axis=1).min() < 0.01


def test_a_marker_that_is_only_ever_seen_alone_is_named():
    take = exercise(frames=10)[0]
    take.points[1:, 0] = take.points[0, 1:] = np.nan
    with pytest.raises(BunrakuError, match="C7"):
        calibrate_subject(take, "x")


def test_millimetres_taken_for_metres_are_refused():
    take = exercise(frames=2)[0]
    with pytest.raises(BunrakuError, match="--units"):
        calibrate_subject(replace(take, points=1000 * take.points), "x")


def test_one_frame_gives_a_subject_that_doubts_distances_over_joints():
    subject = calibrate_subject(exercise(frames=1)[0], "x")
    spread = subject.spreads[SET.names.index("LFHD")]
    assert spread[SET.names.index("RFHD")] < 0.01 < 0.1 < spread[SET.names.index("LTOE")]
    report = quality_report(subject)
    assert (report["verdict"], len(report["still"])) == ("fail", 10)


def test_several_subjects_need_a_choice():
    prop = carried_prop()[0]
    names = tuple(f"{who}:{name}" for who in ("Bat", "Pole") for name in prop.names)
    both = Take(np.hstack([prop.points / 2, prop.points]), names, 60)
    with pytest.raises(BunrakuError, match=r"'Bat', 'Pole'.*--prefix"):
        calibrate_subject(both, "x")
    for subject in (calibrate_subject(both, "pole"), calibrate_subject(both, "x", prefix="Pole")):
        assert subject.distances[0, 2] == pytest.approx(1.5)
        assert solve(both, subject).translations[0, 0] == pytest.approx(prop.points[0].mean(axis=0))


@pytest.mark.parametrize("prefix", ["", "our"])
def test_a_loose_marker_is_named(prefix):
    take = exercise(frames=200)[0]
    take.points[:, SET.names.index("T10")] += np.random.default_rng(1).normal(0, 0.025, (200, 3))
    names = tuple(prefix + name + prefix for name in take.names)
    report = quality_report(calibrate_subject(replace(take, names=names), "x"))
    assert (report["verdict"], report["loose"]) == ("fail", [f"{prefix}T10{prefix}"])


def test_a_name_map_is_accepted_and_two_extra_markers_are_listed(tmp_path):
    take = exercise(frames=100)[0]
    own = [f"Märke {at}" for at in range(46)]
    lines = [f'"{a}" = "{b}"' for a, b in zip(own, [*SET.names], strict=False)]
    (path := tmp_path / "map.toml").write_text("\r\n".join([*lines, 'gone = "X"']), "utf-16")
    extra = (take.points[:, :2] + take.points[:, 2:4]) / 2
    ours = Take(np.hstack([take.points, extra]), tuple(own), 60)
    with pytest.warns(BunrakuWarning, match="gone"):
        subject = calibrate_subject(ours, "x", aliases=read_name_map(path))
    report = quality_report(subject)
    assert (subject.names, report["kind"], report["unmatched"]) == (tuple(own), "human", own[44:])
    assert "leftLowerLeg" in solve(ours, subject).names


@pytest.mark.parametrize("text", ["a,b", "a = 1", 'a = "X"\nb = "X"', "[a]"])
def test_a_bad_name_map_is_refused_by_name(tmp_path, text):
    (path := tmp_path / "map.toml").write_text(text)
    with pytest.raises(BunrakuError, match=r"map\.toml"):
        read_name_map(path)


def test_a_saved_subject_solves_alike_and_saves_to_the_same_bytes(tmp_path):
    save_subject(performer(), first := tmp_path / "a.subject")
    save_subject(loaded := load_subject(first), second := tmp_path / "b.subject")
    assert first.read_bytes() == second.read_bytes()
    take = exercise(1, 10)[0]
    assert (solve(take, loaded).rotations == solve(take, performer()).rotations).all()


def test_version_1_still_opens():
    subject = load_subject(Path(__file__).with_name("version1.subject"))
    assert solve(exercise(frames=2)[0], subject).names[:2] == ("hips", "spine")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade"),
        ({"names": ["a"]}, "damaged"),
        ({"segments": [[99]]}, "damaged"),
        ({"model": {"joints": []}}, "damaged"),
        ({"aliases": 3}, "damaged"),
    ],
)
def test_newer_and_damaged_files_are_refused(tmp_path, change, message):
    source, path = Path(__file__).with_name("version1.subject"), tmp_path / "bad.subject"
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(
                name, json.dumps(json.loads(content) | change) if "json" in name else content
            )
    with pytest.raises(BunrakuError, match=message):
        load_subject(path)


@pytest.mark.parametrize("name", MARKER_SETS)
def test_templates_have_their_count_and_allow_for_other_bodies(name):
    template = template_subject(name)
    assert len(template.names) == int(name[-2:])
    assert quality_report(template)["kind"] == "human"
    shorter = squareform(pdist(0.88 * template.poses[-1]))
    assert (np.abs(shorter - template.distances) < 3 * template.spreads).all()


def test_a_marker_set_labels_someone_standing_and_refuses_a_pole():
    template, rng = template_subject("bunraku-44"), np.random.default_rng(0)
    body = 0.93 * template.poses[0] * (-1, 1, -1) + rng.normal(0, 0.005, (44, 3)) + (2, 0, 1)
    raw = Take(rng.permutation(body)[None].repeat(5, 0), tuple(f"*{n}" for n in range(44)), 60)
    (labeled,) = label_from_standing([raw], template)
    assert labeled.names == template.names
    assert labeled.points[-1] == pytest.approx(body)
    with pytest.raises(BunrakuError, match="nobody was found standing"):
        label_from_standing([carried_prop()[0]], template)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_vst_places_markers_through_its_joints(tmp_path, encoding):
    (path := tmp_path / "arm.VST").write_text(VST, encoding, newline="\r\n")
    subject = load_subject(path)
    assert (subject.names, subject.segments) == (("a", "b", "old"), ((0, 2), (1,)))
    assert subject.distances[0, 1] == pytest.approx(np.hypot(0.35, 0.3))
    assert subject.poses[0, :, 1] == pytest.approx([0, 0.3, 0], abs=1e-6)


def test_a_real_vsk_solves_its_wearer_as_a_calibration_does(real_data):
    folder = real_data / "mocap" / "labeling" / "pig-39"
    take = read_take(folder / "take-movement.c3d")
    subjects = load_subject(folder / "subject.vsk"), calibrate_subject(take, "x")
    by_vsk, by_take = (solve(take, subject).world_poses()[0] for subject in subjects)
    assert np.linalg.norm(by_vsk - by_take, axis=2).mean() < 0.03
