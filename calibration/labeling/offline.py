"""Label a whole take: the live labeler runs both ways, and its labels vote along each track."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...capture.formats.c3d.native import Native
from ...motion import PointKind, Take
from ...motion.arrays import Floats, Ints, present
from ...motion.timing import frame_times
from ..subject import Subject, side_by_side
from .impostors import impostors
from .judging import LIKELY
from .labeler import Labeler
from .rivals import LASTING_S
from .voting import vote

Progress = Callable[[float], None]
CLEAR_FIT = 0.68
CROWD = 2.5  # Points for each marker.


@dataclass(frozen=True, eq=False)
class Labeling:
    """Attributes:
    take: One channel for each of the M markers, NaN where unsure.
    share: Of all marker samples, from 0 to 1, those that got a point.
    shares: The same for each marker, (M,).
    unused: (T, U, 3), metres, the points that got no label, padded with NaN.
    absent: The subjects that are not in the take. Their channels are empty.
    """

    take: Take
    share: float
    shares: Floats
    unused: Floats
    absent: tuple[str, ...]


def label(take: Take, subjects: Sequence[Subject], *, causal: bool = False) -> Take:
    """The take with the subjects' markers for points. `label_take` also tells how it went."""
    return label_take(take, subjects, causal=causal).take


def label_take(
    take: Take,
    subjects: Sequence[Subject],
    *,
    causal: bool = False,
    progress: Progress = lambda share: None,
) -> Labeling:
    """Label a take's points, whatever their names and order. `causal` uses only past frames."""
    labeler = Labeler(subjects)
    every = range(len(take.names))
    columns = [n for n in every if take.kind(n) is PointKind.MARKER]
    columns = columns or [n for n in every if take.kind(n).is_position]
    points = np.ascontiguousarray(take.points[:, columns], float)
    times = frame_times(take)
    labels, _, fits = (_run if causal else _both_ways)(labeler, times, points, progress)
    counts = present(points).sum(axis=1)
    missed = [
        _absent(each, fits[:, n], counts, len(labeler.names)) for n, each in enumerate(subjects)
    ]
    labels[:, np.repeat(missed, [len(each.names) for each in subjects])] = -1
    absent = tuple(each.name for each, gone in zip(subjects, missed, strict=True) if gone)
    frames, padded = np.arange(len(take))[:, None], _with_a_gap(points)
    labeled = replace(
        take,
        points=padded[frames, labels],
        names=labeler.names,
        links=(),
        confidence=None,
        joints=None,
        kinds=(),
        filled=None if take.filled is None else _moved(take.filled[:, columns], labels, False),
        native=_native(take, columns, labels, labeler.names),
    )
    padded[frames, labels] = np.nan
    left = present(padded)
    order = np.argsort(~left, axis=1, kind="stable")[:, : left.sum(axis=1).max(initial=0)]
    shares = (labels >= 0).sum(axis=0) / max(len(take), 1)
    return Labeling(labeled, float(shares.mean()), shares, padded[frames, order], absent)


def _with_a_gap(points: Floats) -> Floats:
    """A copy in which the index -1 is a missing point."""
    return np.concatenate([points, np.full((len(points), 1, 3), np.nan, points.dtype)], axis=1)


def _moved(values: NDArray[Any], labels: Ints, missing: float) -> NDArray[Any]:
    """`values` (T, P) of the points as (T, M) of the markers."""
    padded = np.pad(values, ((0, 0), (0, 1)), constant_values=missing)
    return np.take_along_axis(padded, labels, axis=1)


def _native(take: Take, columns: list[int], labels: Ints, names: tuple[str, ...]) -> object:
    """A C3D's residuals and camera masks follow their points, and not their old channels."""
    native = take.native
    if not isinstance(native, Native):
        return native
    known = {name: column for column, name in enumerate(native.names)}
    residuals = np.zeros(labels.shape)
    if len(native.residuals) == len(take) and all(take.names[n] in known for n in columns):
        residuals = _moved(native.residuals[:, [known[take.names[n]] for n in columns]], labels, -1)
    parameters = deepcopy(native.parameters)
    parameters.remove("POINT:DESCRIPTIONS")
    return replace(native, parameters=parameters, names=names, residuals=residuals)


class _Run(NamedTuple):
    """`labels` (T, M), each point's track (T, P), and each subject's fit (T, S), 0 if not found."""

    labels: Ints
    tracks: Ints
    fits: Floats


def _run(labeler: Labeler, times: Floats, points: Floats, progress: Progress) -> _Run:
    labels, tracks = np.full((len(points), len(labeler.names)), -1), np.full(points.shape[:2], -1)
    fits = np.zeros((len(points), len(labeler.subjects)))
    for frame, t in enumerate(times):
        labels[frame] = labeler.step(t, points[frame])
        used, ids = labeler.tracks
        tracks[frame, used], fits[frame] = ids, labeler.fits * labeler.found
        if frame % 100 == 0:
            progress(frame / len(points))
    return _Run(labels, tracks, fits)


def _both_ways(labeler: Labeler, times: Floats, points: Floats, progress: Progress) -> _Run:
    """Each run starts with what the runs before it learned, and where the last one ended."""

    def third(turn: int) -> Progress:
        return lambda share: progress((turn + share) / 3)

    _run(labeler, times, points, third(0))
    labeler.turn_back()
    back = _run(labeler, -times[::-1], points[::-1], third(1))
    labeler.turn_back()
    on = _run(labeler, times, points, third(2))
    runs = [(back.labels[::-1], back.tracks[::-1]), (on.labels, on.tracks)]
    rate = (len(times) - 1) / max(float(np.ptp(times)), 1e-3) if len(times) else 0.0
    labels, pieces = vote(labeler.terms, points, runs, LASTING_S * rate)
    markers = _with_a_gap(points)[np.arange(len(points))[:, None], labels]
    ghosts = impostors(labeler.terms, side_by_side(labeler.subjects), markers, pieces, rate)
    return _Run(np.where(np.isin(pieces, ghosts), -1, labels), on.tracks, on.fits)


def _absent(subject: Subject, fits: Floats, counts: Ints, markers: int) -> bool:
    """From its fit (T,), the number of points (T,), and that of all subjects' `markers`.

    A match that is brief, or picked from a crowd of points, counts only if it is good.
    """
    found = fits[fits > 0]
    brief = len(found) < 0.5 * np.count_nonzero(counts >= len(subject.names) / 2)
    crowded = counts.sum() > CROWD * markers * len(counts)
    return not len(found) or bool(found.mean() < (CLEAR_FIT if brief or crowded else LIKELY))
