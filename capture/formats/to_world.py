"""The last step of every reader: from a file's own axes and unit to metres with Y up."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...motion import Axes, Clip, PointKind, Skeleton, Take, Tip
from ...motion.rotations import make_continuous
from .job import Job, quoted
from .limits import MAX_VALUE
from .names import kinds_by_name
from .units import UNITS_M, guess_point_unit, guess_skeleton_unit, unit_named
from .up_axis import UpHint, infer_up, sample_frames


def take_to_world(
    raw: Take, job: Job, *, unit: str, hint: UpHint, zero_is_gap: bool = True
) -> Take:
    """Convert a take that holds a file's own numbers, which it may overwrite.

    Args:
        raw: The take as the file has it.
        job: The user's overrides.
        unit: The unit of length as the file spells it; blank if it states none.
        hint: What the file suggests about the up axis.
        zero_is_gap: Whether a position at the very origin means "missing", as in many programs.
    """
    by_name = kinds_by_name(raw.names)
    kinds = [
        by_name[i] if raw.kind(i) is PointKind.MARKER else raw.kind(i) for i in range(len(by_name))
    ]
    is_position = np.array([kind.is_position for kind in kinds], dtype=bool)
    x, y, z = np.moveaxis(raw.points, -1, 0)
    size = np.abs(x) + np.abs(y) + np.abs(z)
    missing = ~(size < MAX_VALUE)
    if zero_is_gap:
        missing |= (size == 0) & is_position
    raw.points[missing] = np.nan

    sample = Take(sample_frames(raw.points), raw.names, raw.rate, kinds=tuple(kinds)).markers()
    unit_m = job.unit_m or unit_named(unit) or _guessed_unit(sample, unit, job)
    axes = Axes(job.up or infer_up(sample.points * unit_m, sample.names, hint), unit_m)
    points = axes.to_world(raw.points)
    points[:, ~is_position] = raw.points[:, ~is_position]
    return replace(raw, points=points, kinds=tuple(kinds), axes=axes)


def _guessed_unit(sample: Take, stated: str, job: Job) -> float:
    guess = guess_point_unit(sample.points)
    if np.isfinite(sample.points).any():
        cause = f"the unit {quoted(stated)} is unknown" if stated else "the file states no unit"
        job.warn(f"{cause}, so it was read as {guess}. Pass --units if that is wrong.")
    return UNITS_M[guess]


def clip_to_world(raw: Clip, job: Job, *, unit_m: float | None = None) -> Clip:
    """Convert a clip that holds a file's own numbers, in `unit_m` if the file states one."""
    skeleton = raw.skeleton
    rotations, translations = sample_frames(raw.rotations), sample_frames(raw.translations)
    unit_m = job.unit_m or unit_m or guess_skeleton_unit(skeleton, translations)
    up = job.up
    if up is None:
        positions, _ = skeleton.forward_kinematics(rotations, translations)
        up = infer_up(positions * unit_m, raw.names, UpHint.stated("y"))
    axes = Axes(up, unit_m)
    return replace(
        raw,
        skeleton=skeleton_to_world(skeleton, axes),
        rotations=make_continuous(axes.rotations_to_world(raw.rotations)),
        translations=axes.to_world(raw.translations),
        axes=axes,
    )


def skeleton_to_world(raw: Skeleton, axes: Axes) -> Skeleton:
    tips = (Tip(t.joint, tuple(axes.to_world(np.array(t.offset)).tolist())) for t in raw.tips)
    return Skeleton(raw.names, raw.parents, axes.to_world(raw.offsets), (*tips,))
