import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from mcap.writer import CompressionType, Writer
from running import bunraku
from take_samples import (
    EPOCH,
    NAMES,
    SKELETON,
    TURNS,
    frame,
    pose,
    read_output,
    record,
    record_show,
    rewritten,
)

from bunraku.capture import read_take
from bunraku.capture.formats import limits
from bunraku.capture.recording import take_file, take_performers, take_seconds
from bunraku.motion import BunrakuError, BunrakuWarning, Frame

VERSION_1 = Path(__file__).with_name("version_1.mcap")


@pytest.mark.parametrize("made", ["stored", "now", *CompressionType])
def test_a_show_reads_back(path, made):
    if made == "stored":
        path = VERSION_1
    elif made == "now":
        record_show(path)
    else:
        rewritten(VERSION_1, path, made)
    with pytest.warns(BunrakuWarning, match=r"'Ann' \(#0\) was read.*'Bo' \(#3\)"):
        ann = read_take(path)
    np.testing.assert_array_equal(ann.points, [pose(index) for index in range(4)])
    assert (ann.names, ann.links, ann.rate, ann.times) == (NAMES, ((0, 1),), 32, None)
    assert ann.confidence.tolist() == [[1, 0.5, 0.25]] * 4
    assert ann.weights.names == ("smile",)
    assert ann.weights.values.ravel().tolist() == [0, 0.25, 0.5, 0.75]
    skeleton = ann.joints.skeleton
    assert (skeleton.names, skeleton.parents, skeleton.tips) == (NAMES, (-1, 0, 0), SKELETON.tips)
    np.testing.assert_array_equal(skeleton.offsets, SKELETON.offsets)
    np.testing.assert_array_equal(ann.joints.turns, [TURNS] * 4)

    bo = read_take(f"{path}#Bo")
    assert (bo.names, bo.confidence, bo.weights) == (("*0", "*1"), None, None)
    assert np.isfinite(bo.points).all(axis=2).sum(axis=1).tolist() == [0, 1, 2, 0]
    assert take_performers(path) == {0: "Ann", 3: "Bo"}
    assert take_seconds(path) == 0.125
    shown = list(read_output(path))
    assert shown == ['{"type": "scene"}', *(bytes([1, 1, index]) for index in range(4))]


def test_points_are_matched_by_name_when_they_change(path):
    later = Frame(
        EPOCH + 1 / 32,
        pose(1),
        ("foot", "hips", "foot"),
        confidence=np.full(3, 0.5),
        links=((1, 0),),
    )
    take = read_take(record(path, [frame(0), later]))
    assert take.names == (*NAMES, "foot", "foot_2")
    assert take.links == ((0, 1), (0, 3))
    np.testing.assert_array_equal(take.points[1, [3, 0, 4]], pose(1))
    assert np.isnan(take.points[0, 3:]).all() and np.isnan(take.points[1, 1:3]).all()
    assert take.confidence.tolist() == [[1, 1, 1, 0, 0], [0.5, 0, 0, 0.5, 0.5]]


@pytest.mark.parametrize(("choice", "frames"), [("3", 4), ("bo", 4), ("Bo&t=0.03,0.07", 2)])
def test_a_performer_and_a_span_are_chosen_in_the_path(choice, frames):
    take = read_take(Path(f"{VERSION_1}#{choice}"))
    assert (take.names, len(take)) == (("*0", "*1"), frames)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("Cy", "Choose from 'Ann'"),
        ("0&t=9", "ends at 0.09 s"),
        ("t=2,1", "as in"),
        ("t=x", "as in"),
    ],
)
def test_a_wrong_choice_is_refused(choice, cause):
    with pytest.raises(BunrakuError, match=cause):
        read_take(f"{VERSION_1}#{choice}")


def test_a_source_in_other_axes_is_corrected(path):
    take = read_take(record(path, [frame(0)]), up="z", units="cm")
    np.testing.assert_allclose(take.points[0], pose(0)[:, [0, 2, 1]] * [0.01, 0.01, -0.01])


def test_what_is_no_readable_take_is_refused_with_the_cause(tmp_path, monkeypatch):
    with (tmp_path / "robot.mcap").open("wb") as file:
        writer = Writer(file)
        writer.start()
        writer.add_message(writer.register_channel("/input/0", "json", 0), 0, b"{}", 0)
        writer.finish()
    (tmp_path / "text.mcap").write_text("hello")
    (tmp_path / "stub.mcap").write_bytes(VERSION_1.read_bytes()[:40])
    record(tmp_path / "idle.mcap", [])
    record(tmp_path / "blank.mcap", [Frame(EPOCH, np.zeros((0, 3)))])
    monkeypatch.setattr(take_file, "VERSION", 2)
    record(tmp_path / "newer.mcap", [frame(0)])
    causes = {
        "robot": "another program's",
        "text": "no MCAP file",
        "stub": "cut off",
        "absent": "no such file",
        "idle": "no source sent a frame",
        "blank": "frames are all empty",
        "newer": "version '2'.*Update",
    }
    for name, cause in causes.items():
        with pytest.raises(BunrakuError, match=f"{name}.mcap: .*{cause}"):
            read_take(tmp_path / f"{name}.mcap")
    assert [take_seconds(tmp_path / f"{name}.mcap") for name in causes][:5] == [None] * 4 + [0]


def test_a_take_over_the_limits_is_refused_and_a_part_of_it_is_read(path, monkeypatch):
    record(path, map(frame, range(64)))
    monkeypatch.setattr(limits, "MAX_SAMPLES", 100)
    with pytest.raises(BunrakuError, match=r"Read a part, as in take\.mcap#t="):
        read_take(path)
    assert read_take(f"{path}#t=1,2").points[:, 0, 0].tolist() == [n / 64 for n in range(32, 64)]
    for limit in ("MAX_TAKE_MESSAGES", "MAX_TAKE_BYTES"):
        monkeypatch.setattr(limits, limit, 50)
        with pytest.raises(BunrakuError, match="over the limit"):
            read_take(f"{path}#t=1,2")


def frames_read(path, content):
    """The numbers of the frames that come back, and whether the user was told of a fault."""
    path.write_bytes(content)
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always", BunrakuWarning)
        try:
            take_seconds(path)
            list(read_output(path))
            take = read_take(path)
        except BunrakuError:
            return [], True
    numbers = np.nanmin(take.points[..., 0], axis=1) * 64
    for points, number in zip(take.points, numbers, strict=True):
        np.testing.assert_array_equal(points[np.isfinite(points)], pose(number).ravel())
    return numbers.tolist(), bool(told)


def test_a_take_cut_anywhere_gives_its_whole_frames(path):
    whole, counts = record(path, map(frame, range(8))).read_bytes(), []
    for end in range(0, len(whole), 11):
        numbers, told = frames_read(path, whole[:end])
        assert numbers == list(range(len(numbers))) and (told or len(numbers) == 8)
        counts.append(len(numbers))
    assert counts == sorted(counts) and set(counts) == set(range(9))


def test_reading_goes_on_after_a_wiped_stretch(path):
    whole = bytearray(record(path, map(frame, range(5000))).read_bytes())
    whole[20_000:24_096] = bytes(4096)
    numbers, told = frames_read(path, whole)
    assert told and numbers[0] == 0 and numbers[-1] == 4999 and len(numbers) > 3500


@pytest.mark.parametrize("compression", [None, *CompressionType])
def test_random_damage_never_gives_a_wrong_point_or_a_crash(path, compression):
    source = record(path.with_name("whole.mcap"), map(frame, range(40)))
    whole = (rewritten(source, path, compression) if compression else source).read_bytes()
    rng, opened = np.random.default_rng(5), 0
    for _ in range(80 if compression else 400):
        content = bytearray(whole)
        for at in rng.integers(len(whole), size=rng.integers(1, 4)):
            content[at : at + rng.choice([0, 1, 1, 1, 8])] = rng.bytes(rng.choice([0, 1, 1, 1, 8]))
        opened += bool(frames_read(path, content)[0])
    assert opened > 20


def test_the_commands_take_a_take(path):
    record(path, [*map(frame, range(32)), *map(frame, range(96, 128))])
    row = json.loads(bunraku("info", f"{path}#Ann", "--json").stdout)[0]
    assert (row["kind"], row["frames"], row["rate"], row["seconds"]) == ("points", 64, 32, 4)
    assert row["performers"] == [{"id": 0, "name": "Ann"}]
    timed, kept = path.with_suffix(".c3d"), path.with_suffix(".trc")
    assert "resampled to 128" in bunraku("convert", path, timed).stderr
    assert bunraku("convert", path, kept, "--keep-frames").stderr == ""
    assert (len(read_take(timed)), len(read_take(kept))) == (128, 64)
