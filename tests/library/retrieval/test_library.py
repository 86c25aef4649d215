from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bunraku.capture import read_take, write_motion
from bunraku.capture.archive import read_archive, write_archive
from bunraku.characters.cast.human import make_move
from bunraku.library.retrieval import Library, Templates, cut, library, load_motion
from bunraku.motion import BunrakuError, Event

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path, act):
    (tmp_path / "takes" / "day two").mkdir(parents=True)
    write_motion(make_move("squat"), tmp_path / "takes" / "a.BVH")
    write_motion(act("kick"), tmp_path / "takes" / "day two" / "b.c3d")
    return tmp_path / "takes"


def test_only_new_content_is_read(folder, act, monkeypatch):
    old, _ = Library().updated([folder])
    read = []
    monkeypatch.setattr(library, "load_motion", lambda f: read.append(f.name) or load_motion(f))
    write_motion(act("wave"), folder / "c.trc")
    (folder / "a.BVH").rename(folder / "z.bvh")
    (folder / "day two" / "b.c3d").unlink()
    (folder / "broken.bvh").write_text("HIERARCHY\nROOT")
    assert [file.name for file in old.missing()] == ["a.BVH", "b.c3d"]
    new, changes = old.updated([folder])
    assert sorted(read) == ["broken.bvh", "c.trc"]
    assert changes.moved == {folder / "a.BVH": folder / "z.bvh"}
    assert [file.name for file in changes.added + changes.removed] == ["c.trc", "b.c3d"]
    assert "broken.bvh" in changes.skipped[folder / "broken.bvh"]
    assert [file.name for file in new.files] == ["c.trc", "z.bvh"] and len(old.files) == 2
    assert new.without([folder]).files == []


def test_a_changed_file_is_read_again(folder, act):
    old, _ = Library().updated([folder])
    write_motion(make_move("wave"), folder / "a.BVH")
    new, changes = old.updated([folder / "a.BVH"])
    assert changes.added == [folder / "a.BVH"] and len(new.files) == 2
    assert new.search(act("wave"))[0].score > 2 * old.search(act("wave"))[0].score


def test_a_library_moves_with_its_takes(folder, act):
    made, _ = Library().updated([folder])
    made.save(folder / "all.library")
    moved = folder.rename(folder.with_name("elsewhere"))
    opened = Library.load(moved / "all.library")
    (hit,), (before,) = (each.search(act("squat", 2), 1) for each in (opened, made))
    assert not opened.missing() and hit == replace(before, file=moved / "a.BVH")


def test_an_interrupted_save_leaves_the_old_library(folder, monkeypatch):
    made, _ = Library().updated([folder])
    made.save(path := folder / "all.library")
    before = path.read_bytes(), sorted(folder.iterdir())

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(np.lib.format, "write_array", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Library().save(path)
    assert (path.read_bytes(), sorted(folder.iterdir())) == before


def test_a_hit_is_cut_out_with_all_that_it_holds(folder, act):
    write_motion(cut(folder / "a.BVH", 20, 50), folder / "hit.bvh")
    whole, part = read_take(folder / "a.BVH"), read_take(folder / "hit.bvh")
    assert np.allclose(part.points, whole.points[20:50], atol=1e-4)
    events = (Event(0.1, "early"), Event(1.0, "strike"))
    write_motion(replace(act("kick"), events=events), folder / "kick.c3d")
    write_motion(cut(folder / "kick.c3d", 60, 180), folder / "hit.c3d")
    part = read_take(folder / "hit.c3d")
    assert len(part) == 120 and [(e.label, round(e.t, 2)) for e in part.events] == [("strike", 0.5)]
    with pytest.raises(BunrakuError, match="cannot be cut out"):
        cut(folder / "a.BVH", 20, 5000)


def test_files_of_version_1_still_work():
    squat = make_move("squat", seed=3).to_take()
    opened = Library.load(HERE / "version1.library")
    (hit,) = opened.search(squat, 1)
    assert hit.file == HERE / "squat.bvh" and hit.score > 0.8
    stored = opened.motion(hit.file)
    # If this fails, the features have changed, and both formats need a new version.
    assert (stored.from_poses(stored.poses, stored.edges, stored.rate).words == stored.words).all()
    (span,) = Templates.load(HERE / "version1.templates").annotate(stored)
    assert span.name == "squat" and span.score > 0.99


@pytest.mark.parametrize(
    ("kind", "read"), [("library", Library.load), ("templates", Templates.load)]
)
def test_newer_and_damaged_files_are_refused(tmp_path, kind, read):
    manifest, arrays = read_archive(HERE / f"version1.{kind}", kind, 1)
    write_archive(path := tmp_path / "file", manifest | {"version": 2}, arrays)
    with pytest.raises(BunrakuError, match="Upgrade"):
        read(path)
    for name in arrays:
        write_archive(path, manifest, arrays | {name: arrays[name][:-1]})
        with pytest.raises(BunrakuError, match="damaged"):
            read(path)
