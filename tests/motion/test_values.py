from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from bunraku.motion import Axes, Clip, PointKind, Skeleton, Take, rotations


@pytest.mark.parametrize("up", "xyz")
def test_axes_turn_without_mirroring(up):
    axes = Axes(up, 0.01)
    matrix = axes.to_world(np.eye(3)) * 100
    assert np.allclose(matrix["xyz".index(up)], [0, 1, 0])
    assert np.isclose(np.linalg.det(matrix), 1)
    assert np.allclose(axes.to_file(axes.to_world(np.eye(3))), np.eye(3))
    turn, vector = Rotation.random(rng=0).as_quat(), np.array([1.0, 2.0, 3.0])
    in_world = rotations.rotate(axes.rotations_to_world(turn), axes.to_world(vector))
    assert np.allclose(in_world, axes.to_world(rotations.rotate(turn, vector)))
    assert np.allclose(axes.rotations_to_file(axes.rotations_to_world(turn)), turn)


def test_forward_kinematics_match_scipy():
    offsets = np.random.default_rng(0).normal(size=(4, 3))
    skeleton = Skeleton(("a", "b", "c", "d"), (-1, 0, 1, 0), offsets)
    a, b, c, d = (Rotation.random(5, rng=seed) for seed in range(4))
    local = np.stack([turn.as_quat() for turn in (a, b, c, d)], axis=1)
    clip = Clip(skeleton, local, np.tile(offsets, (5, 1, 1)), 30.0)
    positions, turns = clip.world_poses()
    assert np.allclose(
        positions[:, 2], offsets[0] + a.apply(offsets[1]) + (a * b).apply(offsets[2])
    )
    assert np.allclose(rotations.to_matrix(turns[:, 2]), (a * b * c).as_matrix())
    assert np.allclose(skeleton.forward_kinematics(local[3])[0], positions[3])
    assert clip.to_take().links == ((0, 1), (1, 2), (0, 3))


def test_a_parent_must_come_first():
    with pytest.raises(ValueError, match="before"):
        Skeleton(("a", "b"), (1, -1), np.zeros((2, 3)))


def test_markers_fall_back_from_labeled_to_unlabeled_to_virtual():
    kinds = (
        PointKind.MARKER,
        PointKind.MARKER,
        PointKind.ANGLE,
        PointKind.VIRTUAL,
        PointKind.MARKER,
    )
    take = Take(
        np.zeros((2, 5, 3)), ("*0", "A", "Knee", "Centre", "B"), 60.0, links=((1, 4), (0, 1))
    )
    take = replace(take, kinds=kinds, confidence=np.tile(np.arange(5) / 4, (2, 1)))
    markers = take.markers()
    assert (markers.names, markers.links) == (("A", "B"), ((0, 1),))
    assert markers.frame(1).confidence.tolist() == [0.25, 1.0]
    assert take.select([0, 2, 3]).markers().names == ("*0",)
    assert take.select([2, 3]).markers().names == ("Centre",)
