"""The columns of people and of the ball."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .container import Columns
from .curves import WIDEST_BUMP, Curve, Spacing, draw

Places = NDArray[np.float32]

# A centimetre under the promised 0.25 m and 0.1 m, so that exports keep them after rounding.
PERSON_BOUND_M, BALL_BOUND_M = 0.24, 0.09
SPACING = Spacing(ticks=7, grid_m=0.335)  # Rounding alone keeps one who stands within the bound.
BALL_GRID_M = np.array([0.1, 0.1, 0.055])  # A ball at rest is exactly 0.11 m up.

_MOST_SPANS = 10_000  # A match has about fifty.
_BUMP_COLUMNS = ("bump.gap", "bump.width", "bump.x", "bump.y")
_BALL_COLUMNS = ("ball.gap", "ball.x", "ball.y", "ball.z")


def encode_people(people: Places, period: NDArray[np.uint8]) -> Columns:
    """`people` is (T, P, 2), NaN while off the pitch."""
    from .fitting import fit_curve

    spans, bends, bumps = [], [], []
    for person, start, end in _spans(people, period):
        path = np.array(people[start:end, person].T, np.float64, order="C").T
        curve = fit_curve(path, SPACING, PERSON_BOUND_M)
        spans.append((person, start, end - start, len(curve.bumps)))
        bends.append(np.diff(curve.controls, 2, axis=0, prepend=np.zeros((2, 2), np.int64)))
        curve.bumps[:, 0] = np.diff(curve.bumps[:, 0], prepend=0)
        bumps.append(curve.bumps)
    return {
        "spans": np.array(spans).ravel(),
        **dict(zip(("bend.x", "bend.y"), np.concatenate(bends).T, strict=True)),
        **dict(zip(_BUMP_COLUMNS, np.concatenate(bumps).T, strict=True)),
    }


def decode_people(columns: Columns, rows: int, count: int, spacing: Spacing) -> Places:
    people = np.full((count, rows, 2), np.nan, np.float32)
    bends = np.column_stack([columns["bend.x"], columns["bend.y"]])
    bumps = np.column_stack([columns[name] for name in _BUMP_COLUMNS])
    if ((bumps[:, 1] < 1) | (bumps[:, 1] > WIDEST_BUMP)).any():
        raise ValueError("a bump has no such width")
    spans = columns["spans"].reshape(-1, 4)
    if len(spans) > _MOST_SPANS or (spans < 0).any() or spans[:, 2].sum() > count * rows:
        raise ValueError("the spans do not fit the match")
    if not 0 < spacing.grid_m < 100:
        raise ValueError("no match has such a grid")
    for person, start, length, bump_count in spans.tolist():
        own_bends, bends = np.split(bends, [spacing.controls(length)])
        own_bumps, bumps = np.split(bumps, [bump_count])
        own_bumps[:, 0] = own_bumps[:, 0].cumsum()
        curve = Curve(own_bends.cumsum(axis=0).cumsum(axis=0), own_bumps)
        people[person, start : start + length] = draw(curve, length, spacing)
    # A pair of float32 moves as one 64-bit item, which makes the transpose several times faster.
    return np.ascontiguousarray(people.view(np.int64).transpose(1, 0, 2)).view(np.float32)


def encode_ball(ball: Places) -> Columns:
    from .fitting import keyframes

    keys = np.column_stack(keyframes(np.array(ball, float, order="C"), BALL_GRID_M, BALL_BOUND_M))
    return dict(zip(_BALL_COLUMNS, np.diff(keys, axis=0, prepend=0).T, strict=True))


def decode_ball(columns: Columns, rows: int) -> Places:
    ticks, *axes = (columns[name].cumsum() for name in _BALL_COLUMNS)
    steps = np.column_stack([np.interp(np.arange(rows), ticks, axis) for axis in axes])
    return (steps * BALL_GRID_M).astype(np.float32)


def _spans(people: Places, period: NDArray[np.uint8]) -> Iterator[tuple[int, int, int]]:
    """Person, start and end of each unbroken stay on the pitch within one period."""
    present = np.ascontiguousarray(np.isfinite(people[..., 0]).T)
    new_period = period[1:] != period[:-1]
    for person, here in enumerate(present):
        cuts = np.flatnonzero(new_period | (here[1:] != here[:-1])) + 1
        for start, end in itertools.pairwise([0, *cuts.tolist(), len(here)]):
            if here[start]:
                yield person, start, end
