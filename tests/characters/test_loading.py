import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gltf_samples import TRIANGLE, RandomRig

from bunraku.characters import cast
from bunraku.characters.character import Animation, Character, Mesh
from bunraku.characters.loading import is_character, load_character
from bunraku.characters.pose_names import find_pose
from bunraku.motion import BunrakuError

OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def with_clips(*names, morph_poses=None):
    animations = tuple(Animation(name, 10, np.asarray) for name in names)
    return Character("fox", Mesh(TRIANGLE, np.array([[0, 1, 2]])), animations, morph_poses)


def test_every_kind_of_file_in_a_folder_with_accents(tmp_path):
    folder = tmp_path / "Pférd 馬.v2"
    folder.mkdir()
    (folder / "a.OBJ").write_text(OBJ)
    models = [RandomRig(0).sample.save(folder / name) for name in ("b.GLB", "b.gltf", "b.vrm")]
    specs = [folder, str(folder / "a.OBJ"), *models]
    assert all(map(is_character, specs))
    names = [load_character(spec).animations[0].name for spec in specs]
    assert names == ["poses", "poses", "Wriggle", "Wriggle", "Wriggle"]
    assert not any(map(is_character, ["walk.c3d", "unicorn", "", "x" * 5000]))


def test_a_folder_of_poses_wins_over_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cast, "build_character", with_clips)
    assert is_character("horse")
    assert load_character("Horse").animations[0].name == "horse"
    Path("horse").mkdir()
    assert load_character("horse").animations[0].name == "horse"
    Path("horse/0.obj").write_text(OBJ)
    assert load_character("horse").animations[0].name == "poses"


def test_what_is_no_character(tmp_path):
    (tmp_path / "a.fbx").write_text("x")
    for spec, cause in (
        ("hrose", "one of horse, sheep"),
        (tmp_path / "a.fbx", r"a\.fbx: .* Use a \.glb"),
        (tmp_path / "a.glb", r"a\.glb: no such file"),
    ):
        with pytest.raises(BunrakuError, match=cause):
            load_character(spec)


CLIPS = ("Rig|Walk", "Rig|Rig|Gallop", "take:2", "Idle", "idle", "A|Jump", "B|Jump", "Walk")


@pytest.mark.parametrize(
    ("pose", "found"),
    [
        ("Rig|Walk:0", (0, 0)),
        ("Walk:9", (7, 9)),
        ("WALK:1", (7, 1)),
        ("gallop:3", (1, 3)),
        ("Rig|Gallop:3", (1, 3)),
        ("take:2:4", (2, 4)),
        ("idle:1", (4, 1)),
    ],
)
def test_poses_by_name(pose, found):
    assert find_pose(with_clips(*CLIPS), pose) == found


@pytest.mark.parametrize(
    ("pose", "advice"),
    [
        ("Walk:10", "from 0 to 9"),
        ("Walk:-1", "from 0 to 9"),
        ("Walk", "does not end in a frame number"),
        ("Walk:1.5", "does not end in a frame number"),
        ("3", "must name one"),
        ("Galop:0", r"Did you mean 'Rig\|Rig\|Gallop'\?"),
        ("Swim:0", r"It has 'Rig\|Walk'"),
        ("jump:0", r"several .* 'A\|Jump', 'B\|Jump'"),
    ],
)
def test_bad_poses(pose, advice):
    with pytest.raises(BunrakuError, match=advice):
        find_pose(with_clips(*CLIPS), pose)


def test_bare_frames_and_morph_poses():
    face = with_clips(morph_poses=Animation("morphs", 3, np.asarray))
    assert find_pose(with_clips("poses"), "4") == (0, 4)
    assert find_pose(face, "2") == find_pose(face, "morphs:2") == (0, 2)
    with pytest.raises(BunrakuError, match="no animations"):
        find_pose(with_clips(), "0")


def test_opening_a_model_loads_no_heavy_library(tmp_path):
    script = (
        "import sys; from bunraku.characters.loading import load_character as load; "
        "load(sys.argv[1]); print({'scipy', 'numba', 'DracoPy'} & set(sys.modules))"
    )
    path = RandomRig(0).sample.save(tmp_path / "rig.glb")
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"set()"
