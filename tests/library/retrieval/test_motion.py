from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from bunraku.characters.cast.human import make_move
from bunraku.library.retrieval import FEATURE_GROUPS, FEATURES, Motion
from bunraku.library.retrieval.body import HEIGHT, TRAVEL, WIDTH, eased
from bunraku.library.retrieval.features import NOBODY, count_bits, unpacked, words_of
from bunraku.motion import BunrakuError, Take


def held(motion):
    return {name for name, on in zip(FEATURES, motion.features().T, strict=True) if on.sum() > 1}


def test_features_say_what_the_body_does():
    assert len(FEATURES) >= 31 and set(FEATURE_GROUPS) == {"upper", "lower", "whole"}
    wave, squat, run = (held(Motion.of(make_move(n).to_take())) for n in ("wave", "squat", "run"))
    assert "right_hand_raised" in wave and not {"left_hand_raised", "crouching"} & wave
    assert {"left_knee_bent", "right_knee_bent", "sinking", "rising"} <= squat
    assert {"moving_fast", "moving_forward", "left_foot_fast"} <= run


def test_a_value_that_trembles_on_the_edge_does_not_flicker():
    rows = np.zeros((7, WIDTH), np.float32)
    rows[:, HEIGHT] = [0.8, 0.64, 0.66, 0.61, 0.66, 0.64, 0.69]
    crouching = unpacked(words_of(rows))[:, FEATURES.index("crouching")]
    assert crouching.tolist() == [0, 0, 0, 1, 1, 1, 0]


def test_bits_are_counted_as_python_counts_them():
    words = np.random.default_rng(0).integers(0, 2**48, 200).tolist()
    assert [count_bits(word) for word in words] == [word.bit_count() for word in words]


def test_size_place_and_heading_drop_out(act):
    take = act("kick")
    moved = 1.7 * take.points @ Rotation.from_rotvec([0, 2, 0]).as_matrix() + [5, 1, -3]
    assert np.allclose(Motion.of(replace(take, points=moved)).rows, Motion.of(take).rows, atol=2e-3)


def test_travel_is_measured_along_the_heading(act):
    pose = act("squat").points[0]
    gliding = pose + np.arange(60)[:, None, None] / 60 * np.array([0, 0, 2.0])
    x, y, z = Motion.of(Take(gliding, act("squat").names, 60)).rows[5, TRAVEL : TRAVEL + 3]
    assert z == pytest.approx(eased(2.0), rel=0.2) and abs(x) < 0.2 and abs(y) < 1e-3


def test_the_mirror_image_is_the_move_on_the_other_side():
    right, left = (Motion.of(make_move("kick", mirrored=m).to_take()) for m in (False, True))
    assert np.allclose(right.mirrored().rows, left.rows, atol=0.02)


def test_stretches_keep_the_frames_of_an_uneven_take(act):
    take = act("squat")
    times = np.arange(len(take)) / 120 + 3.0 * (np.arange(len(take)) >= 100)
    motion = Motion.of(replace(take, times=times))
    assert motion.frames == len(take)
    assert 40 < np.count_nonzero(motion.words == NOBODY) < 48
    stretch = motion.stretch(160, 240)
    assert np.abs(stretch.edges[[0, -1]] - [160, 240]).max() <= 4
    assert np.isfinite(stretch.joints().points).all()
    with pytest.raises(BunrakuError, match="not in this take"):
        motion.stretch(len(take), len(take) + 5)


def test_a_short_gap_is_bridged(act):
    take = act("squat")
    points = take.points.copy()
    points[100:120, 5] = np.nan
    points[200:204, 9] = 1e30
    bridged = Motion.of(replace(take, points=points))
    assert np.abs(bridged.poses - Motion.of(take).poses).max() < 0.05


def test_missing_roles_are_named(act):
    take = act("wave")
    kept = [at for at, name in enumerate(take.names) if name not in ("leftLowerLeg", "leftFoot")]
    with pytest.raises(BunrakuError, match=r"it has no .*leftLowerLeg, leftFoot\. Use"):
        Motion.of(take.select(kept))
    with pytest.raises(BunrakuError, match="never shows leftUpperArm"):
        Motion.of(replace(take, points=take.points * np.nan))
