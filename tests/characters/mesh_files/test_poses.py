import numpy as np
import pytest
from mesh_samples import TEXT_PLY

from bunraku.characters.mesh_files import pose_files, poses, read_pose_folder
from bunraku.motion import BunrakuError, BunrakuWarning


def obj(x, rest="f 1 2 3\n"):
    return f"v {x} 0 0\nv 0 1 0\nv 0 0 1\n{rest}"


@pytest.mark.filterwarnings("error")
def test_poses_come_in_natural_order_whatever_else_lies_there(tmp_path):
    files = {"pose10.obj": obj(10), "pose2.obj": obj(2), "Pose9.OBJ": obj(9, rest="")}
    files |= {"pose3.ply": TEXT_PLY, "pose2.ply": TEXT_PLY, "._pose1.obj": "\0", "notes.txt": "x"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    character = read_pose_folder(tmp_path)
    (animation,) = character.animations
    assert (character.name, animation.name, animation.frames) == (tmp_path.name, "poses", 4)
    assert animation.bake(np.arange(4))[:, 0, 0].tolist() == [2, 3, 9, 10]
    np.testing.assert_array_equal(character.mesh.vertices, animation.bake(np.array([0]))[0])
    with pytest.raises(BunrakuError, match="from 0 to 3"):
        animation.bake(np.array([-1]))


def test_different_vertex_counts_name_both_files(tmp_path):
    (tmp_path / "a.obj").write_text(obj(1))
    (tmp_path / "b.obj").write_text(obj(1, "v 1 1 1\n"))
    with pytest.raises(BunrakuError, match=r"b\.obj: it has 4 vertices, but .*a\.obj has 3"):
        read_pose_folder(tmp_path)


def test_different_faces_are_a_warning(tmp_path):
    (tmp_path / "a.obj").write_text(obj(1))
    (tmp_path / "b.obj").write_text(obj(1, "f 2 1 3\n"))
    with pytest.warns(BunrakuWarning, match=r"b\.obj: the faces differ"):
        read_pose_folder(tmp_path)


def test_too_few_and_too_many_poses(tmp_path, monkeypatch):
    with pytest.raises(BunrakuError, match=r"no \.obj or \.ply"):
        read_pose_folder(tmp_path)
    monkeypatch.setattr(poses, "MAX_POSED_VERTICES", 7)
    for number in range(3):
        (tmp_path / f"{number}.obj").write_text(obj(number))
    with pytest.raises(BunrakuError, match="3 poses are over the limit of 2"):
        read_pose_folder(tmp_path)


@pytest.mark.filterwarnings("ignore:.*is missing")
def test_real_folders_match_their_vertex_lines(real_data):
    for folder in {path.parent for path in (real_data / "characters").rglob("*.obj")}:
        (animation,) = read_pose_folder(folder).animations
        rows = [line.split() for line in pose_files(folder)[-1].read_text().splitlines()]
        wanted = np.array([row[1:4] for row in rows if row[:1] == ["v"]], dtype=float)
        np.testing.assert_allclose(
            animation.bake(np.array([animation.frames - 1]))[0], wanted, 1e-6
        )
