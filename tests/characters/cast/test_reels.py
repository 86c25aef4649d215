from dataclasses import replace

import numpy as np
import pytest

from bunraku.capture import write_motion
from bunraku.characters.cast.human import captured, clips_reel, make_move, move_reel
from bunraku.motion import BunrakuError, BunrakuWarning
from bunraku.motion.chaining import chain, resampled
from bunraku.motion.rotations import identity, rotate
from tests.support.footing import slides, sole_points


def check_loops_near_origin(take, radius):
    steps = np.linalg.norm(np.roll(take.points, -1, axis=0) - take.points, axis=2).max(axis=1)
    assert steps[-1] < 1.5 * max(steps[0], steps[-2]) + 1e-3
    assert steps.max() < 0.25
    assert np.linalg.norm(take.points[:, 0, ::2], axis=1).max() < radius


def write_capture(path, clip, *, rate=60, scale=1.0, prefix=""):
    """As a studio delivers it: with its own rate and bones, and a T-pose in frame 0."""
    clip = resampled(clip, rate)
    names = tuple(prefix + name for name in clip.names)
    skeleton = replace(clip.skeleton, names=names, offsets=scale * clip.skeleton.offsets)
    rotations = np.concatenate([identity(1, len(names)), clip.rotations])
    translations = scale * np.concatenate([clip.translations[:1], clip.translations])
    write_motion(
        replace(clip, skeleton=skeleton, rotations=rotations, translations=translations), path
    )


def test_the_move_reel_loops_in_view_on_planted_feet():
    take = move_reel()
    check_loops_near_origin(take, 2.5)
    assert (rotate(take.joints.turns[:, 0], np.array([0, 0, 1.0]))[:, 2] > 0.7).mean() > 0.7
    soles = sole_points(take.names, take.points, take.joints.turns)
    assert soles[..., 1].min() > -0.01
    assert slides(soles).max() < 0.002
    blink = take.weights.values[:, take.weights.names.index("eyeBlinkLeft")]
    assert blink.max() > 0.95
    assert blink.mean() < 0.1


def test_a_folder_of_unlike_captures_becomes_one_loop(tmp_path):
    write_capture(tmp_path / "a.bvh", chain([make_move("walk")] * 3), rate=120)
    write_capture(tmp_path / "b.BVH", make_move("squat"), rate=30, scale=1.2)
    write_capture(tmp_path / "c.bvh", make_move("kick"), rate=100, scale=0.8)
    write_capture(tmp_path / "alien.bvh", make_move("run"), prefix="x_")
    (tmp_path / "broken.bvh").write_text("HIERARCHY")
    (tmp_path / "notes.txt").write_text("not a clip")
    with pytest.warns(BunrakuWarning) as caught:
        take = clips_reel(tmp_path)
    broken, alien = (str(warning.message) for warning in caught)
    assert "broken.bvh" in broken
    assert "alien.bvh: other joints than a.bvh" in alien

    check_loops_near_origin(take, 2.5)
    assert 6 < len(take) / take.rate < 8.6
    hands = take.points[:, [take.names.index(f"{side}Hand") for side in ("Left", "Right")]]
    assert np.linalg.norm(hands[:, 0] - hands[:, 1], axis=1).max() < 1.3  # No T-pose.
    parents, children = np.array(take.links).T
    bones = np.linalg.norm(take.points[:, parents] - take.points[:, children], axis=2)
    assert np.ptp(bones, axis=0).max() < 1e-6
    assert sole_points(take.names, take.points, take.joints.turns)[..., 1].min() > -0.02


def test_a_full_reel_says_what_it_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(captured, "MAX_REEL_S", 7.0)
    for name in "abc":
        write_capture(tmp_path / f"{name}.bvh", make_move("wave"), rate=30)
    with pytest.warns(BunrakuWarning, match=r"left out c\.bvh: the reel is full at 7 s"):
        take = clips_reel(tmp_path)
    assert 4 < len(take) / take.rate <= 7


def test_a_folder_without_clips_is_refused(tmp_path):
    with pytest.raises(BunrakuError, match="no BVH or AMC"):
        clips_reel(tmp_path)
    with pytest.raises(BunrakuError, match=r"absent: .*Name a folder"):
        clips_reel(tmp_path / "absent")
    (tmp_path / "empty.bvh").touch()
    with pytest.raises(BunrakuError, match=r"none of its clips can be played.*empty\.bvh"):
        clips_reel(tmp_path)


@pytest.mark.slow
def test_the_cmu_collection(real_data):
    with pytest.warns(BunrakuWarning):
        take = clips_reel(real_data / "mocap" / "bvh" / "cmu")
    check_loops_near_origin(take, 4.0)
    assert 60 < len(take) / take.rate <= captured.MAX_REEL_S
