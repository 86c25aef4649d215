"""From one performer's recorded frames to a `Take`."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...motion import Axes, Frame, Joints, Skeleton, Take, Weights
from ...motion.arrays import Floats, Ints
from ...motion.take import Links
from ...motion.timing import usual_rate
from ..formats import limits
from ..formats.job import Job
from ..formats.names import distinct_names
from ..formats.to_world import skeleton_to_world
from . import messages
from .scan import Bytes, Scan, mapped
from .selection import Selection
from .survey import Performance, survey

LONE_FRAME_RATE = 30.0
EVEN = 0.1  # Of a frame: how far from the steady rate a frame may be, and still count as on it.


def read_recording(job: Job, selection: Selection) -> Take:
    """One frame for each message. A point or weight that a frame did not have is missing in it."""
    with mapped(job) as data:
        found = survey(data, job)
        who = found.choose(selection.performer, job)
        times = _times(who)
        rows = slice(*np.searchsorted(times, [selection.start_s - 1e-6, selection.end_s - 1e-6]))
        if not len(times[rows]):
            raise job.error(f"no frame lies in that span. The take ends at {times[-1]:.2f} s.")
        times = times[rows] - times[rows][0]
        shapes = list(zip(who.layouts[rows], who.point_counts[rows], strict=True))
        columns = _Columns(job, len(times))
        if main := _main_skeleton([found.layouts[at] for at in who.layouts[rows]]):
            columns.add(main, len(main.names or ()))  # First, as joints follow their parents.
        places = {(at, n): columns.add(found.layouts[at], n) for at, n in dict.fromkeys(shapes)}
        if not (columns.points or columns.weights):
            raise job.error("its frames are all empty. Check that the source sends points.")
        wanted = {at: row for row, at in enumerate(who.places[rows])}
        bones = main.bones if main and len(main.names or ()) == len(columns.points) else None
        values = _Values.empty(len(times), columns, jointed=bones is not None)
        whole = values.fill(data, job, wanted, [places[shape] for shape in shapes])
    if found.damaged or not whole:
        job.warn(f"the take is damaged in places; the {len(times):,} whole frames were read.")
    elif not found.closed:
        job.warn(f"the recording was not closed; its {len(times):,} whole frames were read.")

    rate = usual_rate(times) or LONE_FRAME_RATE
    rate = min(max(rate, limits.MIN_RATE), limits.MAX_RATE)
    even = np.abs(times * rate - np.arange(len(times))).max() <= EVEN
    values.points[~np.isfinite(values.points).all(axis=-1)] = np.nan
    axes = Axes(job.up or "y", job.unit_m or 1.0) if job.up or job.unit_m else None
    joints = bones and _joints(bones.skeleton(tuple(columns.points)), values.turns, axes or Axes())
    return Take(
        axes.to_world(values.points) if axes else values.points,
        tuple(columns.points),
        rate,
        links=tuple(columns.links),
        confidence=values.known_confidence(),
        weights=Weights(tuple(columns.weights), values.weights) if columns.weights else None,
        joints=joints,
        times=None if even else times,
        neutrals=_neutrals(
            [found.layouts[at] for at in who.layouts[rows]],
            np.arange(len(times)) / rate if even else times,
        ),
        axes=axes,
    )


def _times(who: Performance) -> Floats:
    """By the source's clock, unless that stands still or ticks far too coarsely."""
    times, arrivals = np.array(who.times), np.maximum.accumulate(who.arrivals)
    return times if usual_rate(times) else arrivals - arrivals[0]


def _neutrals(
    layouts: list[messages.Layout], times: Floats
) -> tuple[tuple[float, Frame | None], ...]:
    before = [None, *(layout.neutral for layout in layouts)]
    return tuple(
        (float(t), messages.decode_neutral(layout))
        for t, layout, earlier in zip(times, layouts, before, strict=False)
        if layout.neutral != earlier
    )


def _main_skeleton(layouts: list[messages.Layout]) -> messages.Layout | None:
    """Of the frames' layouts, the one with the most joints, and then with the most frames."""
    frames = Counter(id(layout) for layout in layouts)
    jointed = {id(layout): layout for layout in layouts if layout.bones}.values()
    return max(jointed, key=lambda each: (len(each.names or ()), frames[id(each)]), default=None)


def _joints(skeleton: Skeleton, turns: Floats, axes: Axes) -> Joints:
    length = np.linalg.norm(turns, axis=-1, keepdims=True)
    turns /= np.where(np.isfinite(length) & (length > 0), length, np.nan)
    return Joints(skeleton_to_world(skeleton, axes), axes.rotations_to_world(turns))


@dataclass(frozen=True, eq=False)
class _Place:
    """The take's columns for the points and the weights of one layout."""

    points: Ints
    weights: Ints


class _Columns:
    """Every name and link of a performer's layouts, in the order that they first came."""

    def __init__(self, job: Job, frames: int) -> None:
        self._job, self._frames = job, frames
        self.points: dict[str, int] = {}
        self.weights: dict[str, int] = {}
        self.links: dict[tuple[int, int], None] = {}

    def add(self, layout: messages.Layout, count: int) -> _Place:
        self._job.check_size(1, count)
        names = layout.names or ()
        names = distinct_names([*names[:count], *[""] * (count - len(names))])
        points = [self.points.setdefault(name, len(self.points)) for name in names]
        weights = distinct_names(layout.weights)
        amounts = [self.weights.setdefault(name, len(self.weights)) for name in weights]
        self._check_size()
        self._add_links(layout.links, points)
        return _Place(np.array(points, int), np.array(amounts, int))

    def _add_links(self, links: Links, points: list[int]) -> None:
        for a, b in links:
            if 0 <= a < len(points) and 0 <= b < len(points):
                self.links[points[a], points[b]] = None

    def _check_size(self) -> None:
        width = max(len(self.points), len(self.weights))
        self._job.check_size(1, width)
        if self._frames * width > limits.MAX_SAMPLES:
            raise self._job.error(
                f"{self._frames:,} frames of {width:,} points are over the limit of "
                f"{limits.MAX_SAMPLES:,} samples. Read a part, as in {self._job.path.name}#t=0,600."
            )


@dataclass(frozen=True, eq=False)
class _Values:
    points: Floats
    confidence: Floats
    weights: Floats
    turns: Floats

    @classmethod
    def empty(cls, frames: int, columns: _Columns, *, jointed: bool) -> _Values:
        size = (frames, len(columns.points))
        shapes = ((*size, 3), size, (frames, len(columns.weights)), (*size, 4 if jointed else 0))
        return cls(*(np.full(shape, np.nan) for shape in shapes))

    def fill(self, data: Bytes, job: Job, wanted: dict[int, int], places: list[_Place]) -> bool:
        """Copy in the messages that `wanted` gives a row. False if one did not fit its layout."""
        whole, last = True, max(wanted)
        for at, (_, _, content) in enumerate(Scan(data, job)):
            if (row := wanted.get(at)) is None:
                continue
            place = places[row]
            try:
                points, confidence, weights, turns = messages.decode_values(content)
                self.points[row][place.points] = points.reshape(-1, 3)
                if len(confidence):
                    self.confidence[row][place.points] = confidence
                if len(weights):
                    self.weights[row][place.weights] = weights
                if len(turns) and self.turns.size:
                    self.turns[row][place.points] = turns.reshape(-1, 4)
            except ValueError:
                whole = False
            if at == last:
                break
        return whole

    def known_confidence(self) -> Floats | None:
        """Where a frame gave none, a seen point is sure and a missing one is not."""
        unknown = ~np.isfinite(self.confidence)
        if unknown.all():
            return None
        self.confidence[unknown] = np.isfinite(self.points[..., 0])[unknown]
        return self.confidence
