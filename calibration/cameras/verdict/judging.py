"""The last adjustment, and the figures of the whole rig."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.spatial.distance import pdist, squareform

from ....motion.arrays import Floats, Ints
from ..fitting.adjustment import Lenses, adjust
from ..fitting.bundle import Bundle, median
from ..triangulation import triangulate
from .camera_faults import Evidence, camera_faults, camera_figures
from .findings import Calibration, Finding, graded
from .rig_faults import Doubt, flatness, lens_faults, viewing_distance

_HELD_ONE_IN, _LONGEST_RUN = 5, 10
# Weak and failing, as shares of the distance from the cameras to the target.
LENGTH_LIMITS = 5e-4, 2e-3


def finish(
    bundle: Bundle, lenses: Lenses, offered: Ints, frames: Ints, target: str
) -> tuple[Bundle, Calibration]:
    """Fit four fifths of the frames and measure the rest, then fit them all and judge.

    Args:
        bundle: Close to its best fit.
        offered: (T, C) how many points each camera gave, those left out of `bundle` included.
        frames: (T,) their numbers.
        target: Its name in advice.
    """
    lengths = _held_out_lengths(bundle, lenses)
    bundle = adjust(bundle, lenses)
    stray = bundle.errors() > bundle.tolerances()[:, None]
    bundle = replace(bundle, pixels=np.where(stray[..., None], np.nan, bundle.pixels))
    evidence = Evidence(bundle, bundle.errors(), lengths, offered, frames, target)
    cameras = tuple(camera_figures(evidence, at) for at in range(len(bundle.rig)))
    findings: list[Finding] = []
    for at, figures in enumerate(cameras):
        findings += camera_faults(evidence, at, figures, bool(lenses.freedom[4:].any()))
    doubt = Doubt(bundle, lenses)
    findings += lens_faults(bundle, lenses) + flatness(bundle, target) + doubt.of_lenses(target)
    result = Calibration(bundle.rig, cameras, tuple(findings), median(evidence.errors))
    if len(bundle.rig) == 1:
        return bundle, result
    known = lengths[np.isfinite(lengths)]
    result = replace(
        result,
        length_error_mm=1000 * median(known),
        length_error_95_mm=1000 * float(np.quantile(known, 0.95)) if len(known) else np.nan,
        doubt_mm=1000 * doubt.bend_m,
    )
    return bundle, result.noting(*doubt.of_poses(target), *_length_faults(result, bundle, target))


def side_errors(shape: Floats, points: Floats) -> Floats:
    """(T, S) metres by which neighbouring `points` (T, P, 3) lie further apart than in `shape`."""
    apart = squareform(pdist(shape))
    side = apart[apart > 0].min()
    first, second = np.nonzero(np.triu(np.isclose(apart, side)))
    return np.linalg.norm(points[:, first] - points[:, second], axis=-1) - side


def _held_out_lengths(bundle: Bundle, lenses: Lenses) -> Floats:
    """(T, S) absolute `side_errors`, NaN in the frames that were fitted. Frames are left out in
    runs, since a frame's neighbour is nearly the same frame."""
    shared = bundle.views.sum(axis=1) >= 2
    run = np.clip(shared.sum() // 100, 1, _LONGEST_RUN)
    held = shared & (np.cumsum(shared) // run % _HELD_ONE_IN == _HELD_ONE_IN // 2)
    points = np.full((len(bundle), len(bundle.shape), 3), np.nan)
    if held.any():
        rig = adjust(bundle[~held], lenses, tolerance=1e-3).rig
        points[held] = triangulate(rig, bundle.pixels[held]).points
    return np.abs(side_errors(bundle.shape, points))


def _length_faults(result: Calibration, bundle: Bundle, target: str) -> list[Finding]:
    if np.isnan(result.length_error_mm):
        return [Finding("fail", f"Too few frames show the {target} to test the rig. Record more.")]
    grade = graded(result.length_error_mm / 1000 / viewing_distance(bundle), *LENGTH_LIMITS)
    advice = (
        f"In frames left out of the fit, lengths are off by {result.length_error_mm:.1f} mm. "
        f"Check that the {target} is rigid, move it more slowly, and set cameras further apart."
    )
    return [] if grade == "pass" else [Finding(grade, advice)]
