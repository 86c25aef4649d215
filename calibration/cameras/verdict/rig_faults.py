"""Faults that a small reprojection error hides: weak links, wrong lenses and flat waves."""

from __future__ import annotations

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from ....motion.arrays import Floats
from ..fitting.adjustment import FREEDOM, Lenses, System, adjust
from ..fitting.bundle import POSE_TERMS, Bundle, lens_terms, median
from ..fitting.linking import balanced
from .coverage import coverage_grid
from .findings import Finding, graded

# Each pair is where a figure becomes weak, and where it fails.
LINK_LIMITS_DEG = 0.05, 0.2
BEND_LIMITS = 5e-4, 2e-3  # Shares of the distance from the cameras to the target.
FOCAL_DOUBT_LIMITS = 0.002, 0.01
LENS_CHANGE_LIMITS = 0.002, 0.0075  # Of the focal length.
_DRAWS, _AUDIT_FRAMES = 100, 600
_SURE = 5.0  # Standard deviations.
_THINNEST = 0.02


class Doubt:
    """What the noise leaves open, from the covariance of the fit."""

    def __init__(self, bundle: Bundle, lenses: Lenses) -> None:
        self._bundle = bundle
        cameras, targets = System(bundle, lenses).draws(_DRAWS)
        self._focal = cameras[:, :, POSE_TERMS].std(axis=0)
        # A lens's centre and its camera's turn can stand in for each other at no harm.
        self._turns = (System(bundle, None).draws(_DRAWS)[0] if lenses.freedom.any() else cameras)[
            ..., :3
        ]
        shared = bundle.views.sum(axis=1) >= 2
        self.bend_m = _bend(bundle.places[shared], targets[:, shared, 3:]) if shared.any() else 0.0

    def of_lenses(self, target: str) -> list[Finding]:
        remedy = f"Show it the {target} near and far, tilted every way."
        return [
            Finding(grade, f"{name}'s focal length is uncertain by {doubt:.1%}. {remedy}", (name,))
            for name, doubt in zip(self._bundle.rig.names, self._focal, strict=True)
            if (grade := graded(doubt, *FOCAL_DOUBT_LIMITS)) != "pass"
        ]

    def of_poses(self, target: str) -> list[Finding]:
        """The rig hangs on the tree of its surest links, so their weakest bound all of it."""
        names, views = self._bundle.rig.names, self._bundle.views
        shared = views.T.astype(int) @ views
        between = self._turns[:, :, None] - self._turns[:, None]
        degrees = np.degrees(np.sqrt((between**2).sum(axis=-1).mean(axis=0))) + 1e-6
        degrees[shared == 0] += 360
        findings = []
        for a, b in np.argwhere(minimum_spanning_tree(np.triu(degrees, 1)).toarray()):
            if (grade := graded(degrees[a, b], *LINK_LIMITS_DEG)) != "pass":
                advice = (
                    f"{names[a]} and {names[b]} are weakly linked: their {shared[a, b]} shared "
                    f"frames leave {min(degrees[a, b], 180):.2f} degrees open. "
                    f"Move the {target} all through the space that both see."
                )
                findings.append(Finding(grade, advice, (names[a], names[b])))
        if (grade := graded(self.bend_m / viewing_distance(self._bundle), *BEND_LIMITS)) != "pass":
            advice = (
                f"The volume as a whole may be bent by {1000 * self.bend_m:.1f} mm. Record longer, "
                f"and where three cameras or more see the {target} at once."
            )
            findings.append(Finding(grade, advice))
        return findings


def lens_faults(bundle: Bundle, lenses: Lenses) -> list[Finding]:
    """Lenses that were held, but that move when let go. A wrong one shifts its camera by
    centimetres and hardly shows in the pixels."""
    if lenses.freedom.all():
        return []
    held = bundle[balanced(bundle.views, _AUDIT_FRAMES)]
    free = Lenses(bundle.rig, FREEDOM["all"])
    freed = adjust(held, free, steps=10, tolerance=1e-3)
    doubts = System(freed, free).draws(_DRAWS)[0][:, :, POSE_TERMS:].std(axis=0)
    before, after, findings = held.errors(), freed.errors(), []
    for at, (old, new) in enumerate(zip(held.rig, freed.rig, strict=True)):
        change = lens_terms(new) - lens_terms(old)
        sure = np.abs(change) * (np.abs(change) > _SURE * doubts[at])
        shift = np.hypot(*sure[2:4]) * max(old.size)
        grade = graded(max(sure[0], shift / old.focal[0]), *LENS_CHANGE_LIMITS)
        gain = 1 - median(after[:, at]) / (median(before[:, at]) + 1e-9)
        # From a small part of its picture, a lens also takes up the target's own faults.
        widely_seen = (coverage_grid(old, held.pixels[:, at]) > 0).mean() > 0.3
        if grade == "fail" and gain < (0.1 if widely_seen else 0.4):
            grade = "weak"
        if sure[0] > LENS_CHANGE_LIMITS[0]:
            fault = f"a focal length of {new.focal[0]:.0f} px, not {old.focal[0]:.0f}"
        elif grade != "pass":
            fault = f"a centre {shift:.0f} px away"
        elif sure[4:].any() and gain > 0.2:
            grade, fault = "weak", "another distortion"
        else:
            continue
        advice = (
            f"{old.name} does not fit its lens: its points call for {fault}. "
            "Check that the lens is its own, or refine it with --refine all."
        )
        findings.append(Finding(grade, advice, (old.name,)))
    return findings


def flatness(bundle: Bundle, target: str) -> list[Finding]:
    """Points in one plane fit a mirrored camera, and a second pose, as well as the true one."""
    points = bundle.points[bundle.seen.any(axis=1)]
    points = points - np.median(points, axis=0)
    axes = np.linalg.eigh(points.T @ points)[1]
    thin, _, wide = np.quantile(np.abs(points @ axes), 0.9, axis=0)
    advice = f"The {target} stayed in one plane. Move it high and low, near and far, and tilt it."
    return [Finding("fail", advice)] if thin < _THINNEST * wide else []


def viewing_distance(bundle: Bundle) -> float:
    """The median, metres, from a camera to the target that it sees."""
    frames, cameras = np.nonzero(bundle.views)
    positions = np.array([camera.position for camera in bundle.rig])
    return median(np.linalg.norm(bundle.places[frames] - positions[cameras], axis=1))


def _bend(places: Floats, shifts: Floats) -> float:
    """The RMS of shifts (N, T, 3) of places (T, 3), without what a rigid motion explains."""
    turning = np.cross(np.eye(3)[:, None], places - places.mean(axis=0))
    rigid = np.concatenate([turning, np.broadcast_to(np.eye(3)[:, None], turning.shape)])
    basis, flat = np.linalg.qr(rigid.reshape(6, -1).T)[0], shifts.reshape(len(shifts), -1)
    return float(np.sqrt(3 * np.mean((flat - flat @ basis @ basis.T) ** 2)))
