"""The kernels, each against a plain way to the same answer."""

import functools
import itertools

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.spatial.transform import Rotation

from bunraku.library.retrieval import DISTANCES, self_similarity
from bunraku.library.retrieval.body import POINTS
from bunraku.library.retrieval.distances import (
    bone_turns,
    cloud_distances,
    clouds,
    quaternion_distances,
)
from bunraku.library.retrieval.features import mask_of, unpacked
from bunraku.library.retrieval.fuzzy import following
from bunraku.library.retrieval.likeness import likeness
from bunraku.library.retrieval.pattern import FEATURE_COST, Pattern
from bunraku.library.retrieval.search import Corpus
from bunraku.library.retrieval.warping import HURRY, LINGER, Warp, whole_path

ALL = np.ones(POINTS, bool)


def test_costs_are_weighted_distances_plus_wrong_features(motions, templates):
    other = Corpus(motions)
    rows, words = other.rows, other.index.words
    steps = np.flatnonzero(words >= 0)[::2]
    for pattern in (Pattern.of(motions[0]), next(iter(templates)).pattern):
        squares = (pattern.weights * (rows[steps, None] - pattern.rows) ** 2).sum(axis=2)
        wrong = unpacked(words[steps])[:, None] != unpacked(pattern.words)
        plain = np.sqrt(squares) + FEATURE_COST * (wrong & unpacked(pattern.cares)).sum(axis=2)
        assert np.allclose(pattern.costs(rows, words, steps), plain, atol=3e-3)


def test_subsequence_warping_is_the_recurrence_however_it_is_fed():
    costs = np.random.default_rng(0).random((30, 11), np.float32)

    @functools.cache
    def best(step, row, first):
        if step < 0 or row == first:
            return (costs[step, row], step) if step >= 0 else (np.inf, 0)
        cost = costs[step, row]
        ways = (0, cost + HURRY), (1, cost), (2, (cost + costs[step - 1, row]) / 2 + LINGER)
        before = [(best(step - back, row - 1, first), paid) for back, paid in ways]
        return min((total + paid, start) for (total, start), paid in before)

    warp = Warp(np.array([0, 4, 11]))
    ends, starts = map(np.hstack, zip(*map(warp.feed, np.split(costs, [1, 9])), strict=True))
    for at, (first, last) in enumerate([(0, 4), (4, 11)]):
        totals, begins = np.transpose([best(step, last - 1, first) for step in range(30)])
        assert np.allclose(ends[at], totals / (last - first)) and (starts[at] == begins).all()


def test_the_whole_path_finds_a_known_warp():
    slow = np.array([0, 1, 1, 1, 2, 3, 4, 4, 5])
    path, _ = whole_path(np.abs(slow[:, None] - np.arange(6)).astype(np.float32))
    assert path.tolist() == [list(pair) for pair in enumerate(slow)]


def test_likeness_is_one_for_the_same_move_and_nought_for_standing_still(motions):
    squat = motions[8]
    pattern, steps = Pattern.of(squat), np.arange(len(squat))
    still = squat.from_poses(squat.poses[:1].repeat(len(squat), 0), squat.edges, squat.rate)
    whole = np.array([[0], [len(squat)]])
    same, none = (
        likeness(pattern, pattern.costs(m.rows, m.words), m.rows, steps, *whole)[0]
        for m in (squat, still)
    )
    assert same == pytest.approx(1, abs=1e-3) and abs(none) < 0.15


def test_the_cloud_distance_is_the_least_over_turns_and_shifts(motions):
    a, b = motions[12].rows[15:16], motions[16].rows[5:6]
    (first,), (second,) = clouds(a, ALL), clouds(b, ALL)

    def apart(angle):
        offsets = first - Rotation.from_rotvec([0, angle, 0]).apply(second)
        return np.sqrt(((offsets - offsets.mean(axis=0) * [1, 0, 1]) ** 2).sum() / 3)

    least = minimize_scalar(apart, bounds=(-2, 2)).fun
    assert cloud_distances(a, b, ALL)[0, 0] == pytest.approx(least, abs=1e-5)


def test_the_quaternion_distance_is_the_mean_angle(motions):
    a, b = motions[12].rows[15:16], motions[16].rows[5:6]
    first, second = (Rotation.from_quat(bone_turns(rows)[0]) for rows in (a, b))
    angles = (first.inv() * second).magnitude()
    assert quaternion_distances(a, b, ALL)[0, 0] == pytest.approx(angles.mean())


@pytest.mark.parametrize("distance", DISTANCES)
def test_self_similarity_shows_a_repeat(motions, distance):
    kick = motions[12]
    size = len(kick)
    twice = kick.from_poses(np.tile(kick.poses, (2, 1, 1)), np.arange(2 * size + 1), 15.0)
    matrix = self_similarity(twice, distance)
    assert np.allclose(matrix, matrix.T, atol=5e-3)
    assert np.median(np.diagonal(matrix, size)) < 0.01 < 0.1 < np.median(matrix)
    assert self_similarity(twice, distance, most=20).shape == (20, 20)


@pytest.mark.parametrize("tolerance", [0, 2])
def test_the_lists_give_what_a_scan_of_the_words_gives(motions, tolerance):
    index, care = Corpus(motions).index, mask_of(["lower", "right_hand_raised"])
    for word in motions[12].words[::5].tolist():
        wrong = unpacked((index.words ^ word) & care).sum(axis=1)
        plain = np.flatnonzero((wrong <= tolerance) & (index.words >= 0))
        assert sorted(index.near(word, care, tolerance)) == plain.tolist()


def test_exact_search_finds_the_motions_with_the_same_segments(motions):
    corpus, mask = Corpus(motions), mask_of(["left_knee_bent", "sinking", "rising"])

    def spelt(motion):
        return "".join(f"<{word}>" for word, _ in itertools.groupby(motion.words & mask))

    _, chosen = following(corpus.index, Pattern.of(motions[8]), mask, 0)
    middles = corpus.offsets[:-1] + [len(motion) // 2 for motion in motions]
    plain = [spelt(motions[8]) in spelt(motion) for motion in motions]
    assert chosen[middles].tolist() == plain and 1 < sum(plain) < 10
