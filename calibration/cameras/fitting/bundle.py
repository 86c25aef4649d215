"""A rig and a rigid target in many poses: what is adjusted, and how its pictures change with it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ....motion.arrays import Bools, Floats, Ints
from ....motion.rotations import from_rotvec, to_matrix
from ..camera import Camera, Rig

POSE_TERMS, LENS_TERMS = 6, 9
ROUGH_PX = 40.0  # How far off a sighting may be before any adjustment.
_NEAREST_M = 1e-3


@dataclass(frozen=True, eq=False)
class Bundle:
    """Attributes:
    shape: (P, 3) the target's points about its middle, metres.
    turns: (T, 3, 3), target to world.
    places: (T, 3) the target's middle, metres.
    pixels: (T, C, P, 2) what the cameras saw, NaN where nothing.
    """

    rig: Rig
    shape: Floats
    turns: Floats
    places: Floats
    pixels: Floats

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, frames: Ints | Bools) -> Bundle:
        kept = self.turns[frames], self.places[frames], self.pixels[frames]
        return Bundle(self.rig, self.shape, *kept)

    @property
    def seen(self) -> Bools:
        """(T, C, P)."""
        return np.isfinite(self.pixels[..., 0])

    @property
    def views(self) -> Bools:
        """(T, C) which cameras saw any of the target."""
        return self.seen.sum(axis=2) > 0

    @property
    def points(self) -> Floats:
        """(T, P, 3), world."""
        return self.shape @ self.turns.swapaxes(1, 2) + self.places[:, None]

    def projected(self) -> Floats:
        """(T, C, P, 2). Unlike `Rig.project` it is never NaN, so no step can hide a bad point."""
        points = self.points
        return np.stack([each.distort(_flatten(each, points)[0]) for each in self.rig], axis=1)

    def errors(self) -> Floats:
        """(T, C, P) pixels between what was seen and what the fit shows, NaN where unseen."""
        return apart(self.projected(), self.pixels)

    def tolerances(self) -> Floats:
        """(C,) pixels, beyond which a camera's sighting is taken for something else."""
        usual = np.array([median(errors) for errors in self.errors().swapaxes(0, 1)])
        return np.fmin(np.maximum(6 * usual, 3.0), ROUGH_PX)

    def stepped(self, cameras: Floats, targets: Floats) -> Bundle:
        """After a step of (C, 15) in the terms of `slopes`, and of (T, 6) for the target."""
        rig = Rig(_stepped(camera, step) for camera, step in zip(self.rig, cameras, strict=True))
        turns = to_matrix(from_rotvec(targets[:, :3])) @ self.turns
        return replace(self, rig=rig, turns=turns, places=self.places + targets[:, 3:])


def apart(first: Floats, second: Floats) -> Floats:
    """(...,) distances between points (..., 2), several times as fast as `np.linalg.norm`."""
    return np.sqrt((first[..., 0] - second[..., 0]) ** 2 + (first[..., 1] - second[..., 1]) ** 2)


def median(values: Floats) -> float:
    """Of those that are not NaN; NaN if there are none."""
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) else np.nan


def lens_terms(camera: Camera) -> Floats:
    """(9,): the logs of focal length and aspect, the centre in picture sides, the distortions."""
    fx, fy = camera.focal
    return np.r_[np.log([fx, fy / fx]), camera.centre / max(camera.size), camera.distortions]


def slopes(camera: Camera, points: Floats, middles: Floats, lens: bool) -> tuple[Floats, Floats]:
    """How the pixels of `points` (T, P, 3), on targets at `middles` (T, 3), move.

    Returns:
        (T, P, 2, 6 or 15) with the camera's turn and shift in world axes and its `lens_terms`,
        and (T, P, 2, 6) with the target's turn about its middle and its shift.
    """
    flat, depth = _flatten(camera, points)
    k1, k2, p1, p2, k3 = camera.distortions
    x, y = flat[..., 0], flat[..., 1]
    r2 = x * x + y * y
    scale = 1 + r2 * (k1 + r2 * (k2 + r2 * k3)) + 2 * (p1 * y + p2 * x)
    slope = 2 * (k1 + r2 * (2 * k2 + 3 * r2 * k3))
    xx, yy = scale + x * (x * slope + 4 * p2), scale + y * (y * slope + 4 * p1)
    xy = x * y * slope + 2 * (p1 * x + p2 * y)
    local = np.stack([xx, xy, -xx * x - xy * y, xy, yy, -xy * x - yy * y], -1) / depth
    shift = (local.reshape(-1, 3) @ camera.rotation).reshape(*x.shape, 2, 3) * camera.focal[:, None]
    target = np.concatenate([np.cross((points - middles[:, None])[:, :, None], shift), shift], -1)
    columns = [np.cross(shift, (points - camera.position)[:, :, None]), -shift]
    if lens:
        terms = np.zeros((*x.shape, 2, LENS_TERMS))
        terms[..., 0] = camera.distort(flat) - camera.centre
        terms[..., 1, 1] = terms[..., 1, 0]
        terms[..., 0, 2] = terms[..., 1, 3] = max(camera.size)
        for column, power in ((4, r2), (5, r2 * r2), (8, r2 * r2 * r2)):
            terms[..., column] = flat * power[..., None]
        terms[..., 6] = np.stack([2 * x * y, r2 + 2 * y * y], -1)
        terms[..., 7] = np.stack([r2 + 2 * x * x, 2 * x * y], -1)
        terms[..., 4:] *= camera.focal[:, None]
        columns.append(terms)
    return np.concatenate(columns, -1), target


def _flatten(camera: Camera, points: Floats) -> tuple[Floats, Floats]:
    """The points on the plane z = 1, (..., 2), and their depths (..., 1)."""
    local = (points.reshape(-1, 3) @ camera.rotation.T + camera.translation).reshape(points.shape)
    depth = np.maximum(local[..., 2:], _NEAREST_M)
    return local[..., :2] / depth, depth


def _stepped(camera: Camera, step: Floats) -> Camera:
    rotation = camera.rotation @ to_matrix(from_rotvec(-step[:3]))
    camera = camera.posed(rotation, -rotation @ (camera.position + step[3:POSE_TERMS]))
    lens = step[POSE_TERMS:]
    if not lens.any():
        return camera
    matrix = camera.matrix.copy()
    matrix[[0, 1], [0, 1]] *= np.exp(np.clip([lens[0], lens[0] + lens[1]], -1, 1))
    matrix[:2, 2] += lens[2:4] * max(camera.size)
    return replace(camera, matrix=matrix, distortions=camera.distortions + lens[4:])
