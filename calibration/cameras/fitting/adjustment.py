"""Bundle adjustment by Levenberg-Marquardt, with the target's poses eliminated frame by frame.

The target is rigid, so a wand's length is met exactly. The loss is Cauchy's, scaled by the
noise, so the same steps serve a rough start and the last hundredth of a pixel.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ....motion.arrays import Floats
from ..camera import Rig
from .bundle import LENS_TERMS, POSE_TERMS, Bundle, apart, lens_terms, median, slopes

Refine = Literal["none", "focal", "distortion", "all"]

# How far each of `lens_terms` is expected to be from its first value. Zero holds it.
FREEDOM: dict[Refine, Floats] = {
    "none": np.zeros(LENS_TERMS),
    "focal": np.array([0.5, 0, 0, 0, 0, 0, 0, 0, 0]),
    "distortion": np.array([0.5, 0, 0, 0, 0.3, 0.2, 0, 0, 0]),
    "all": np.array([0.5, 0.003, 0.02, 0.02, 0.3, 0.2, 0.003, 0.003, 0.05]),
}
_STRAY_IN_MEDIANS = 5
_CAUCHY_IN_SIGMAS = 3.5
_LEAST_NOISE_PX = 0.02
_LEAST_DAMPING, _MOST_DAMPING = 1e-9, 1e3


@dataclass(frozen=True)
class Lenses:
    """What the lenses were thought to be, and a row of FREEDOM."""

    first: Rig
    freedom: Floats

    def strain(self, rig: Rig) -> Floats:
        """(C, 9) how far the lenses have gone, in units of their freedom."""
        gone = [lens_terms(a) - lens_terms(b) for a, b in zip(rig, self.first, strict=True)]
        return np.array(gone) / np.where(self.freedom > 0, self.freedom, np.inf)


def adjust(
    bundle: Bundle, lenses: Lenses | None = None, *, steps: int = 40, tolerance: float = 1e-4
) -> Bundle:
    """The nearest best fit. The first camera stays, and so do the lenses if none are given."""
    errors, damping = bundle.errors(), 1e-7
    for _ in range(steps):
        system = System(bundle, lenses)
        before = _cost(errors, system.noise_px, bundle.rig, lenses)
        while True:
            trial = bundle.stepped(*system.step(damping))
            errors = trial.errors()
            after = _cost(errors, system.noise_px, trial.rig, lenses)
            if after <= before:
                break
            damping *= 30
            if damping > _MOST_DAMPING:
                return bundle
        bundle = trial
        if before - after < tolerance * before:
            break
        damping = max(damping / 10, _LEAST_DAMPING)
    return bundle


class System:
    """The normal equations at one bundle, in units of the noise.

    Attributes:
        noise_px: One standard deviation along a picture's axis.
    """

    def __init__(self, bundle: Bundle, lenses: Lenses | None) -> None:
        freedom = FREEDOM["none"] if lenses is None else lenses.freedom
        frames, count = len(bundle), len(bundle.rig)
        width = POSE_TERMS + LENS_TERMS * bool(freedom.any())
        projected, points, seen = bundle.projected(), bundle.points, bundle.seen
        errors = apart(projected, bundle.pixels)
        self.noise_px = _noise_px(errors, len(bundle.shape))
        roots = np.where(seen, (self.noise_px**2 + (errors / _CAUCHY_IN_SIGMAS) ** 2) ** -0.5, 0)
        misses = np.where(seen[..., None], bundle.pixels - projected, 0) * roots[..., None]

        self._cameras = np.zeros((count, width, count, width))
        self._camera_pull = np.zeros((count, width))
        self._targets, self._target_pull = np.zeros((frames, 6, 6)), np.zeros((frames, 6, 1))
        coupling = np.zeros((frames, 6, count, width))
        for at, camera in enumerate(bundle.rig):
            rows = np.flatnonzero(seen[:, at].any(axis=1))
            views = len(rows), 2 * len(bundle.shape)
            own, target = (
                (each * roots[rows, at, :, None, None]).reshape(*views, each.shape[-1])
                for each in slopes(camera, points[rows], bundle.places[rows], width > POSE_TERMS)
            )
            miss, across = misses[rows, at].reshape(*views, 1), target.swapaxes(1, 2).copy()
            self._targets[rows] += across @ target
            self._target_pull[rows] += across @ miss
            coupling[rows, :, at] = across @ own
            own = own.reshape(-1, width)
            self._cameras[at, :, at], self._camera_pull[at] = own.T @ own, miss.ravel() @ own
        if lenses is not None and freedom.any():
            stiffness = 1 / np.where(freedom > 0, freedom, np.inf)
            self._camera_pull[:, POSE_TERMS:] -= lenses.strain(bundle.rig) * stiffness
            for at in range(count):
                self._cameras[at, POSE_TERMS:, at, POSE_TERMS:] += np.diag(stiffness**2)

        self._free = np.tile(np.r_[np.ones(POSE_TERMS), freedom] > 0, (count, 1))
        self._free[0, :POSE_TERMS] = False
        free = self._free[:, :width].ravel()
        self._cameras = self._cameras.reshape(len(free), -1)[np.ix_(free, free)]
        self._camera_pull = self._camera_pull.ravel()[free]
        self._coupling = coupling.reshape(frames, 6, -1).compress(free, axis=2)

    def step(self, damping: float) -> tuple[Floats, Floats]:
        """The steps (C, 15) and (T, 6) for `Bundle.stepped`."""
        reduced, inverses, following = self._reduced(damping)
        pull = self._camera_pull - np.tensordot(self._target_pull[..., 0], following, 2)
        step = np.linalg.solve(reduced, pull)
        cameras = np.zeros(self._free.shape)
        cameras[self._free] = step
        return cameras, (inverses @ self._target_pull)[..., 0] - following @ step

    def draws(self, count: int) -> tuple[Floats, Floats]:
        """Other rigs that the noise leaves as likely: their steps (N, C, 15), and the steps
        (N, T, 6) by which the target would follow."""
        reduced, _, following = self._reduced(1e-13)
        scale = np.sqrt(reduced.diagonal())
        stiffness, modes = np.linalg.eigh(reduced / np.outer(scale, scale))
        chance = np.random.default_rng(0).normal(size=(count, len(scale)))
        steps = chance / np.sqrt(np.maximum(stiffness, 1e-14)) @ modes.T / scale
        cameras = np.zeros((count, *self._free.shape))
        cameras[:, self._free] = steps
        return cameras, -np.tensordot(steps, following, (1, 2))

    def _reduced(self, damping: float) -> tuple[Floats, Floats, Floats]:
        """The Schur complement, the targets' inverse blocks, and how targets follow cameras."""
        diagonal = np.einsum("tii->ti", self._targets)
        # Nothing holds a wand's roll about itself but this floor.
        floor = 1e-10 * diagonal.sum(axis=1, keepdims=True) + 1e-9
        inverses = np.linalg.inv(
            self._targets + (damping * diagonal + floor)[..., None] * np.eye(6)
        )
        following = inverses @ self._coupling
        reduced = self._cameras + np.diag(damping * self._cameras.diagonal() + 1e-6)
        return (
            reduced - np.tensordot(self._coupling, following, ((0, 1), (0, 1))),
            inverses,
            following,
        )


def _noise_px(errors: Floats, points: int) -> float:
    """From errors (T, C, P), strays aside. The target's poses take up a part of the noise: in two
    cameras, five of a wand's eight numbers."""
    usual = errors <= _STRAY_IN_MEDIANS * median(errors)
    numbers = 2 * usual.sum(axis=(1, 2))
    spare = np.maximum(numbers - (5 if points == 2 else 6), 0).sum()
    return max(float(np.sqrt((errors[usual] ** 2).sum() / max(spare, 1))), _LEAST_NOISE_PX)


def _cost(errors: Floats, noise_px: float, rig: Rig, lenses: Lenses | None) -> float:
    scaled = errors / (_CAUCHY_IN_SIGMAS * noise_px)
    strain = 0.0 if lenses is None else (lenses.strain(rig) ** 2).sum()
    return float(_CAUCHY_IN_SIGMAS**2 * np.nansum(np.log1p(scaled**2)) + strain)
