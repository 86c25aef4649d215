"""Every frame that a graph can play, as rows: first the material, then each edge's blend.

A blend never overlaps another, so it is the same whenever it is played. It is made once, when
first wanted, and playing is then looking up rows. All players of a graph share its tape.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...motion.arrays import Floats, Ints
from .blending import Blender, Run, alignment
from .ground import Spots
from .kinematics import assemble, world_poses
from .material import Course, Material
from .network import Network
from .parts import Part

Pose = tuple[Floats, Floats]


class Tape:
    """A piece is an edge with the rest of its target. Pieces past the edges are whole nodes.

    Attributes:
        strides: (rows, 7), for the rest of the body, as x and z seen from the heading: the step
            into this row, the yaw of that step, the point that it stands on, and its drift.
        beats: (G, rows), as in `Course`.
        frames: (G, rows), the frame of the material that each row is most like.
        targets: For each group (pieces,), the node at whose end a piece stops.
    """

    def __init__(
        self,
        material: Material,
        parts: Sequence[Part],
        wiring: Ints,
        networks: Sequence[Network],
        blend: int,
    ) -> None:
        self.material, self.parts, self.networks, self.blend = material, parts, networks, blend
        self._wiring, count = wiring, len(material)
        self._slots = [count + blend * (np.cumsum(each.blended) - 1) for each in networks]
        rows, columns = max(int(slots[-1]) for slots in self._slots) + blend, len(wiring)
        # The system gives memory only to the rows that get written.
        points, turns = (np.zeros((rows, columns, size), np.float32) for size in (3, 4))
        self._poses: Pose = points, turns
        self.strides = np.zeros((rows, 7))
        self.beats = np.zeros((len(parts), rows), complex)
        self.frames = np.zeros((len(parts), rows), np.int64)
        self.targets = [np.r_[each.target, np.arange(len(each.start))] for each in networks]
        self._blenders = [Blender(material, part) for part in parts]
        self._pieces: dict[tuple[int, int], Ints] = {}
        every = np.arange(count)
        for group, part in enumerate(parts):
            pose = world_poses(part.parents, *part.local(material, every))
            self._write(group, every, material.course, pose, every)
        self.strides[1:count, :3] = _steps(material.course.spot, material.course.yaw)
        self.strides[material.starts[:-1], :3] = self.strides[material.starts[:-1] + 1, :3]

    def piece(self, group: int, piece: int) -> Ints:
        """Its rows."""
        rows = self._pieces.get((group, piece))
        if rows is None:
            network, node = self.networks[group], int(self.targets[group][piece])
            is_edge = piece < len(network.enter)
            rows = np.arange(
                network.enter[piece] if is_edge else network.start[node], network.stop[node]
            )
            if is_edge and network.stop[network.source[piece]] != rows[0]:
                rows = np.r_[self._render(group, piece), rows]
            self._pieces[group, piece] = rows
        return rows

    def assembled(self, rows: Ints, places: Floats | None = None, live: Pose | None = None) -> Pose:
        """Points (T, J, 3) and turns (T, J, 4), as `kinematics.assemble` makes them."""
        count, joints = len(rows), len(self.material.parents)
        points, turns = np.empty((count, joints, 3)), np.empty((count, joints, 4))
        places = np.zeros((count, 3)) if places is None else places
        assemble(self._poses, live or self._poses, self._wiring, rows, places, points, turns)
        return points, turns

    def row(self, row: int) -> Pose:
        """A copy of a row, points (1, C, 3) and turns (1, C, 4), for a live pose to start from."""
        return self._poses[0][row : row + 1].copy(), self._poses[1][row : row + 1].copy()

    @cached_property
    def journeys(self) -> Floats:
        """(edges, 4): how far each piece takes the body, as x, z and yaw, and its frames."""
        network, course = self.networks[0], self.material.course
        leave, enter, blended = network.leave, network.enter, network.blended
        window, last = np.arange(self.blend), network.stop[network.target] - 1
        yaw, shift = np.zeros(len(leave)), np.zeros(len(leave), complex)
        old, new = leave[blended, None] + window, enter[blended, None] - self.blend + window
        yaw[blended], shift[blended] = alignment(course[old], course[new])
        end = course.spot[last] * np.exp(1j * yaw) + shift
        way: Spots = (end - course.spot[leave - 1]) * np.exp(-1j * course.yaw[leave - 1])
        turned = course.yaw[last] + yaw - course.yaw[leave - 1]
        frames = last + 1.0 - enter + self.blend * blended
        return np.stack([way.imag, way.real, turned, frames], axis=1, dtype=float)

    def _render(self, group: int, edge: int) -> Ints:
        network, material, window = self.networks[group], self.material, np.arange(self.blend)
        old = network.stop[network.source[edge]] + window
        new = network.enter[edge] - self.blend + window
        runs = (
            Run(material.course[at], *self.parts[group].local(material, at)) for at in (old, new)
        )
        course, *pose = self._blenders[group].blend(*runs)
        rows = self._slots[group][edge] + window
        self._write(
            group, rows, course, (pose[0], pose[1]), np.where(2 * window < self.blend, old, new)
        )
        if group == 0:
            self.strides[rows, :3] = np.vstack(
                [self.strides[old[0], :3], _steps(course.spot, course.yaw)]
            )
        return rows

    def _write(self, group: int, rows: Ints, course: Course, pose: Pose, frames: Ints) -> None:
        for store, values in zip(self._poses, pose, strict=True):
            store[rows, self.parts[group].columns] = values
        self.beats[group, rows], self.frames[group, rows] = course.beat, frames
        if group == 0:
            loads = (1.01 - course.air) ** 2
            feet = ((course.feet - course.spot[:, None]) * loads).sum(axis=1)
            pivot: Spots = feet * np.exp(-1j * course.yaw) / (loads.sum(axis=1) + 0.01)
            drift = course.drift
            self.strides[rows, 3:] = np.stack([pivot.imag, pivot.real, drift.imag, drift.real], 1)


def _steps(spot: Spots, yaw: Floats) -> Floats:
    """(T - 1, 3): x, z and yaw from each frame to the next, seen from the former."""
    way: Spots = np.diff(spot) * np.exp(-1j * yaw[:-1])
    return np.stack([way.imag, way.real, np.diff(yaw)], axis=1)
