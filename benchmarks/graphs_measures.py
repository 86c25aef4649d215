"""How smooth and how varied the output of a motion graph is."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..library.graphs import Graph
from ..motion import Clip, Take
from ..motion.arrays import Floats, Ints


def accelerations(graph: Graph, motions: Sequence[Clip | Take]) -> Floats:
    """(frames, joints), metres a second squared, of the hips and the ends of the long bones."""
    anatomy = graph.material.dancers[0]
    main = np.flatnonzero(anatomy.weights[anatomy.hidden :])
    changes = [np.diff(_points(motion)[:, main], 2, axis=0) for motion in motions]
    return np.linalg.norm(np.concatenate(changes), axis=2) * graph.rate**2


def foot_slide(graph: Graph, motions: Sequence[Clip | Take]) -> float:
    """The mean ground speed of the stillest part of either foot, metres a second."""
    anatomy, step = graph.material.dancers[0], max(round(graph.rate / 15), 1)
    feet = [at - anatomy.hidden for foot in anatomy.feet for at in foot]
    tracks = [_points(motion)[:, feet, ::2] for motion in motions]
    moves = np.concatenate([track[step:] - track[:-step] for track in tracks])
    return float(np.linalg.norm(moves, axis=2).min(axis=1).mean() * graph.rate / step)


def used_share(graph: Graph, frames: Ints) -> float:
    """Of the frames that a group kept, the least share that is among `frames` (T, G)."""
    return min(
        float(np.isin(np.flatnonzero(group.network.played), own).mean())
        for group, own in zip(graph.groups, frames.T, strict=True)
    )


def _points(motion: Clip | Take) -> Floats:
    return motion.points if isinstance(motion, Take) else motion.world_poses()[0]
