import numpy as np
import pytest
from scipy.optimize import minimize

from bunraku.benchmarks.graphs import aligned_distance
from bunraku.library.graphs import Group, Poses, Settings, build
from bunraku.library.graphs.futures import _unmark_dead_ends
from bunraku.library.graphs.kinematics import localise, reach, world_poses
from bunraku.library.graphs.steering import walked
from bunraku.library.graphs.traffic import Traffic
from bunraku.motion.rotations import from_rotvec, rotate


def test_the_closed_form_alignment_is_the_best_one():
    a, b = np.random.default_rng(0).normal(size=(2, 20, 3))

    def apart(way):
        laid = rotate(from_rotvec(np.array([0, way[0], 0])), b) + np.array([way[1], 0, way[2]])
        return np.sqrt(((a - laid) ** 2).sum(axis=1).mean())

    best = min(minimize(apart, [yaw, 0, 0]).fun for yaw in (0, 2, 4))
    assert aligned_distance(a, b) == pytest.approx(best, abs=1e-6)


def test_the_matrix_is_that_of_windows_aligned_one_by_one(marker_walk):
    graph = build([marker_walk], Settings(contacts=("LTOE", "RTOE")))
    matrix, names = graph.distances("body", 1000), marker_walk.names
    twice = [*range(len(names)), names.index("LTOE"), names.index("RTOE")]
    window = np.linspace(0, graph.blend - 1, 5).round().astype(int)
    for pair in ((3, 40), (10, 95), (120, 31)):
        clouds = (marker_walk.points[at + window][:, twice].reshape(-1, 3) for at in pair)
        assert matrix[pair] == pytest.approx(aligned_distance(*clouds), abs=1e-4)


def test_kinematics_agree_with_the_skeletons_both_ways(dances):
    clip, parents = dances[0], np.array(dances[0].skeleton.parents)
    points, turns = world_poses(parents, clip.rotations, clip.translations)
    assert np.allclose(points, clip.world_poses()[0]) and np.allclose(turns, clip.world_poses()[1])
    localise(parents, points, turns)
    assert np.allclose(points, clip.translations) and np.allclose(turns, clip.rotations)


def test_a_bent_leg_reaches_its_mark_and_keeps_its_bones():
    points = np.array([[[0, 0.8, 0], [0, 0.45, 0.25], [0, 0.1, 0], [0, 0.05, 0.1]]])
    before, turns, move = (
        points.copy(),
        from_rotvec(np.zeros((1, 4, 3))),
        np.array([[0.05, 0.02, 0.1]]),
    )
    reach(points, turns, np.array([0, 1, 2, 5]), (1.0, 0.0, 0.0), move)
    assert np.allclose(points[0, 2:], before[0, 2:] + move, atol=1e-3)
    assert np.allclose(np.diff(points[0], axis=0), rotate(turns[0, :3], np.diff(before[0], axis=0)))


def test_nested_groups_and_strides_give_the_clip_back(walks):
    groups = Group("upper", ("Spine",)), Group("arms", ("LeftArm", "rightUpperArm"))
    graph, count = build(walks[1:2], Settings(groups=groups)), len(walks[1])
    truth = walks[1].world_poses()[0]
    assert np.allclose(graph.clip_motion("clip 1").world_poses()[0], truth, atol=1e-5)
    rows = np.arange(1, count)
    points = graph.tape.assembled(np.tile(rows[:, None], 3), walked(graph.tape.strides, rows))[0]
    assert aligned_distance(points.reshape(-1, 3), truth[1:].reshape(-1, 3)) < 1e-5


def test_marks_are_the_greatest_set_that_leads_into_itself():
    rng = np.random.default_rng(1)
    a, b = rng.random((2, 30, 30)) < 0.06
    marks = rng.random((30, 30)) < 0.7
    wanted = marks.copy()
    for _ in range(900):
        wanted &= 1.0 * a @ wanted @ b.T > 0
    lists = [
        each for m in (a, b) for each in (np.r_[0, m.sum(axis=1).cumsum()], m.nonzero()[1].copy())
    ]
    _unmark_dead_ends(marks, *lists)
    assert wanted.any() and np.array_equal(marks, wanted)


def test_overlaps_are_those_of_every_frame_tried(walker):
    anatomy, traffic = walker.material.dancers[0], Traffic(2, 300, 60.0, 0.1)
    line = np.linspace(-4, 4, 200)
    rods = np.zeros((2, 200, 2, 3)) + np.array([[0, 0, -0.3], [0, 0, 0.3]])
    rods[0, :, :, 0], rods[1, :, :, 0] = line[:, None], -line[:, None]
    for dancer, points in enumerate(rods):
        own = [Poses(anatomy, points, points)]
        overlaps = traffic.claim(slice(dancer, dancer + 1), 250, own, last=True)
    assert np.allclose(overlaps, np.maximum(0.7 - 2 * np.abs(line), 0))
