import numpy as np
import pytest
from lessons import lesson, pose
from scipy.spatial.transform import Rotation

from bunraku.capture.tracking.names import layout
from bunraku.mapping.reading.alignment import learn_alignment
from bunraku.mapping.reading.features import TURN_GAIN, learn_features

RNG = np.random.default_rng(5)
HAND = RNG.normal(0, 0.04, (21, 3))
HAND_NAMES = tuple(name for name in layout(("hands",)).names if name.startswith("left"))
FIST = np.r_[HAND[:15], HAND[15:] - 0.05]
TURN = Rotation.from_rotvec([0.3, -0.4, 0.2])


def test_a_free_alignment_is_the_best_rotation():
    alignment, noisy = learn_alignment(HAND, FIST[None], upright=False), TURN.apply(FIST)
    weights = alignment.steadiness / alignment.steadiness.sum()
    centred = [cloud - weights @ cloud for cloud in (alignment.rest, noisy)]
    wanted = Rotation.align_vectors(*centred, weights)[0]
    assert alignment.apply(noisy)[1] == pytest.approx(wanted.as_matrix())


def test_a_lone_hand_shows_its_fingers_and_its_turn_apart():
    features = learn_features(HAND_NAMES, np.array([HAND, FIST]), np.empty((0, 21, 3)))
    fist, turned = features.measure(FIST), features.measure(2 * TURN.apply(HAND) + 1)
    assert features.measure(TURN.apply(FIST))[:-3] == pytest.approx(fist[:-3])
    assert turned[:-3] == pytest.approx(0, abs=1e-9) and np.abs(fist[-3:]).max() < 0.02
    assert turned[-3:] == pytest.approx(-TURN_GAIN * TURN.as_rotvec(), rel=0.03)


def test_fingers_count_however_the_arm_is_held_and_a_lost_hand_leaves_the_body():
    names = lesson().names + HAND_NAMES
    poses = np.array([np.r_[pose(), HAND], np.r_[pose(arms=1), TURN.apply(FIST) + 1]])
    features = learn_features(names, poses, np.empty((0, len(names), 3)))
    raised, lowered = features.measure(poses[1]), features.measure(np.r_[pose(), FIST])
    assert raised[-63:] == pytest.approx(lowered[-63:])
    handless = features.measure(np.r_[pose(arms=1), HAND * np.nan])
    assert handless[:-63] == pytest.approx(raised[:-63]) and np.isnan(handless[-63:]).all()
