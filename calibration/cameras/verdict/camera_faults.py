"""One camera's figures, and what they say is wrong with it."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ....motion.arrays import Floats, Ints
from ..fitting.bundle import Bundle, median
from .coverage import coverage_grid, emptiest_side
from .findings import CameraFigures, Finding, Grade, graded

# Each pair is where a figure becomes weak, and where it fails.
ERROR_LIMITS_PX = 1.0, 2.5  # Up to 1920 x 1080, and in proportion above.
UNUSED_LIMITS = 0.25, 0.5
LEAST_COVERAGE, LEAST_COVERAGE_FOR_LENS = 0.15, 0.4
_STRETCHES, _LEAST_IN_STRETCH = 20, 10
_LEAST_SHIFT_PX = 0.7


@dataclass(frozen=True, eq=False)
class Evidence:
    """Attributes:
    errors: (T, C, P) pixels, of the sightings that were used.
    lengths: (T, S) length errors in metres, in the frames left out.
    offered: (T, C) how many sightings there were.
    frames: (T,) their numbers.
    """

    bundle: Bundle
    errors: Floats
    lengths: Floats
    offered: Ints
    frames: Ints
    target: str

    def used(self, at: int) -> Ints:
        """(T,) how many of the sightings that a camera offered."""
        return np.minimum(np.isfinite(self.errors[:, at]).sum(axis=1), self.offered[:, at])


def camera_figures(evidence: Evidence, at: int) -> CameraFigures:
    camera, used = evidence.bundle.rig[at], evidence.used(at)
    grid = coverage_grid(camera, evidence.bundle.pixels[:, at])
    return CameraFigures(
        camera.name,
        frames=int(np.count_nonzero(used)),
        used=float(used.sum() / max(evidence.offered[:, at].sum(), 1)),
        error_px=median(evidence.errors[:, at]),
        length_error_mm=1000 * median(evidence.lengths[used > 0]),
        coverage=float((grid > 0).mean()),
        grid=grid.tolist(),
    )


def camera_faults(
    evidence: Evidence, at: int, figures: CameraFigures, lens_fitted: bool
) -> list[Finding]:
    target, faults = evidence.target, list[tuple[Grade, str]]()
    scale = max(1.0, math.hypot(*evidence.bundle.rig[at].size) / math.hypot(1920, 1080))
    grade = graded(figures.error_px / scale, *ERROR_LIMITS_PX)
    if lag := _lag(evidence, at):
        lead = f"runs {abs(lag):.1f} frames {'behind' if lag > 0 else 'ahead of'} the others."
        remedy = f"Synchronise the cameras, or move the {target} more slowly."
        faults.append(("fail" if grade == "fail" else "weak", f"{lead} {remedy}"))
    elif grade != "pass":
        remedy = f"Check its focus, its lens and its timing, and move the {target} more slowly."
        faults.append((grade, f"is off by {figures.error_px:.1f} px. {remedy}"))
    if stretch := _lost_stretch(evidence, at):
        remedy = "It was moved or lost frames: fix it firmly, and record again."
        faults.append(("fail", f"disagrees with the rig in frames {stretch}. {remedy}"))
    elif (grade := graded(1 - figures.used, *UNUSED_LIMITS)) != "pass":
        remedy = "Cover what reflects in its view, and check that it runs in step with the others."
        faults.append(
            (grade, f"has only {figures.used:.0%} of its points on the {target}. {remedy}")
        )
    if shift := _shift(evidence, at):
        faults.append(("weak", f"seems to have shifted by {shift} on. Fix it, and record again."))
    if figures.coverage < (LEAST_COVERAGE_FOR_LENS if lens_fitted else LEAST_COVERAGE):
        side = emptiest_side(np.array(figures.grid))
        lead = f"saw the {target} in only {figures.coverage:.0%} of its picture."
        faults.append(("weak", f"{lead} Bring it closer, and to the {side} of the picture."))
    return [Finding(grade, f"{figures.name} {text}", (figures.name,)) for grade, text in faults]


def _lost_stretch(evidence: Evidence, at: int) -> str | None:
    """Frames in a row in which most of a camera's sightings were unusable, though elsewhere they
    were fine. The fit would keep the pose from before a bump, which is no longer true."""
    rows = np.flatnonzero(evidence.offered[:, at])
    stretches = np.array_split(rows, np.clip(len(rows) // _LEAST_IN_STRETCH, 1, _STRETCHES))
    used, offered = evidence.used(at), evidence.offered[:, at]
    shares = np.array([used[each].sum() / max(offered[each].sum(), 1) for each in stretches])
    lost = np.flatnonzero(shares < 0.4)
    if not len(lost) or shares[shares >= 0.4].sum() <= 0.8 * (len(shares) - len(lost)):
        return None
    first, last = evidence.frames[[stretches[lost[0]][0], stretches[lost[-1]][-1]]]
    return f"{first} to {last}"


def _shift(evidence: Evidence, at: int) -> str | None:
    """A bump too small to lose sightings: the errors lean one way before it and another after."""
    rows = np.flatnonzero(evidence.used(at) == len(evidence.bundle.shape))
    if len(rows) < _STRETCHES * _LEAST_IN_STRETCH:
        return None
    bundle = evidence.bundle[rows]
    misses = (bundle.pixels[:, at] - bundle.rig[at].project(bundle.points)).mean(axis=1)
    leans = np.array([np.median(each, axis=0) for each in np.array_split(misses, _STRETCHES)])
    for cut in range(1, _STRETCHES):
        sides = leans[:cut], leans[cut:]
        step = np.linalg.norm(sides[0].mean(axis=0) - sides[1].mean(axis=0))
        scatter = max(np.linalg.norm(side - side.mean(axis=0), axis=1).max() for side in sides)
        if step > max(_LEAST_SHIFT_PX, 1.5 * scatter):
            frame = evidence.frames[rows[len(rows) * cut // _STRETCHES]]
            return f"{step:.1f} px from about frame {frame}"
    return None


def _lag(evidence: Evidence, at: int) -> float | None:
    """Frames by which a camera is late, if its errors follow the target's motion."""
    bundle = evidence.bundle
    camera, known = bundle.rig[at], bundle.views.sum(axis=1) > 0
    shown = camera.project(np.where(known[:, None, None], bundle.points, np.nan)).mean(axis=1)
    spans = (evidence.frames[2:] - evidence.frames[:-2])[:, None]
    speed = (shown[2:] - shown[:-2]) / spans
    behind = (shown - bundle.pixels[:, at].mean(axis=1))[1:-1]
    usable = np.isfinite(speed + behind).all(axis=1)
    speed, behind = speed[usable].ravel(), behind[usable].ravel()
    if usable.sum() < 30 or not speed.any() or behind.std() < 0.3:
        return None
    lag = speed @ behind / (speed @ speed)
    return float(lag) if lag * (speed @ behind) > 0.5 * (behind @ behind) else None
