"""Captured motion: one instant as a `Frame`, many as a `Take`."""

from __future__ import annotations

import enum
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from .arrays import Bools, Floats
from .axes import Axes
from .side_data import Analog, Event, Timecode
from .skeleton import Links, Skeleton

_UNLABELED = re.compile(r"(.*:)?\*\d+(_\d+)?|unlabell?ed[\s:_\d]*", re.IGNORECASE)


class PointKind(enum.StrEnum):
    """What a point stands for. Gait software stores its results as if they were points."""

    MARKER = "marker"
    VIRTUAL = "virtual"  # A computed position, such as a joint centre.
    ANGLE = "angle"
    FORCE = "force"
    MOMENT = "moment"
    POWER = "power"
    SCALAR = "scalar"

    @property
    def is_position(self) -> bool:
        return self in (PointKind.MARKER, PointKind.VIRTUAL)


@dataclass(frozen=True, eq=False)
class Weights:
    """Named amounts from 0 to 1, such as a face's blend shapes.

    Attributes:
        values: (W,) in a frame and (T, W) in a take, NaN where unknown.
    """

    names: tuple[str, ...]
    values: Floats


@dataclass(frozen=True, eq=False)
class Joints:
    """The rotations of a source whose points are the joints of a skeleton, in the same order.

    Attributes:
        turns: (P, 4) in a frame and (T, P, 4) in a take, `xyzw`: each joint's turn in the world,
            away from the skeleton's rest pose. NaN where unknown.
    """

    skeleton: Skeleton
    turns: Floats


@dataclass(frozen=True, eq=False)
class Frame:
    """What any source yields for one instant.

    Attributes:
        t: Capture time, seconds.
        points: (P, 3), metres, Y up, NaN where missing.
        names: One for each point, or None if they are unlabeled.
        confidence: (P,), 0 to 1, where the source knows it.
        links: Pairs of points that a bone joins, where the source knows them.
        weights: Where the source has them, and likewise `joints`.
        neutral: The pose that the performer last recentred in. A new object is a new recentring.
    """

    t: float
    points: Floats
    names: tuple[str, ...] | None = None
    _: KW_ONLY
    confidence: Floats | None = None
    links: Links = ()
    weights: Weights | None = None
    joints: Joints | None = None
    neutral: Frame | None = None


@dataclass(frozen=True, eq=False)
class Take:
    """Many frames at a steady rate.

    Attributes:
        points: (T, P, 3), metres, Y up, NaN where missing. A point whose kind is no position
            holds its source's numbers, neither scaled nor turned: `markers()` leaves those out.
        names: One for each point, all different.
        rate: Frames a second.
        links: Pairs of points that a bone joins, where they are known.
        confidence: (T, P), 0 to 1, where the source knows it.
        weights: Where the source has them, and likewise `joints`.
        times: (T,), seconds from the first frame, if they did not come at the steady rate.
        neutrals: Each `Frame.neutral` in turn, with the seconds from which it holds.
        kinds: One for each point, or empty if all are markers.
        analog: Channels that were sampled beside the points.
        events: Marked instants.
        first_frame: Frames of the capture that came before this take, as after trimming.
        timecode: The studio clock, where there was one.
        axes: The source file's up axis and unit, which writers restore.
        native: Details that only the source's format can hold, for that format's writer.
        filled: (T, P), which samples were modelled and not measured. None if that is not known.
    """

    points: Floats
    names: tuple[str, ...]
    rate: float
    _: KW_ONLY
    links: Links = ()
    confidence: Floats | None = None
    weights: Weights | None = None
    joints: Joints | None = None
    times: Floats | None = None
    neutrals: tuple[tuple[float, Frame | None], ...] = ()
    kinds: tuple[PointKind, ...] = ()
    analog: Analog | None = None
    events: tuple[Event, ...] = ()
    first_frame: int = 0
    timecode: Timecode | None = None
    axes: Axes | None = None
    native: object = field(default=None, repr=False)
    filled: Bools | None = None

    def __post_init__(self) -> None:
        count = len(self.names)
        if self.points.shape[1:] != (count, 3):
            raise ValueError(f"{count} names need points (T, {count}, 3), not {self.points.shape}.")
        if self.kinds and len(self.kinds) != count:
            raise ValueError(f"{count} points cannot have {len(self.kinds)} kinds.")
        if self.confidence is not None and self.confidence.shape != self.points.shape[:2]:
            raise ValueError(f"Confidence must be (T, P), not {self.confidence.shape}.")
        if self.filled is not None and self.filled.shape != self.points.shape[:2]:
            raise ValueError(f"The filled marks must be (T, P), not {self.filled.shape}.")
        if not self.rate > 0:
            raise ValueError(f"The rate must be above 0, not {self.rate}.")

    def __len__(self) -> int:
        return len(self.points)

    def frame(self, index: int) -> Frame:
        """The frame at `index`, timed from the start of the take."""
        confidence = None if self.confidence is None else self.confidence[index]
        weights = self.weights and Weights(self.weights.names, self.weights.values[index])
        joints = self.joints and Joints(self.joints.skeleton, self.joints.turns[index])
        t = index / self.rate if self.times is None else float(self.times[index])
        neutral = next((pose for since, pose in self.neutrals[::-1] if since <= t + 1e-6), None)
        return Frame(
            t,
            self.points[index],
            self.names,
            confidence=confidence,
            links=self.links,
            weights=weights,
            joints=joints,
            neutral=neutral,
        )

    def kind(self, point: int) -> PointKind:
        """What the point at this index stands for."""
        return self.kinds[point] if self.kinds else PointKind.MARKER

    def is_unlabeled(self, point: int) -> bool:
        """Whether the point at this index has only a number for a name, such as `*12`."""
        return _UNLABELED.fullmatch(self.names[point]) is not None

    def select(self, points: Sequence[int]) -> Take:
        """The take with only the points at these indices, in this order."""
        points = list(points)
        if points == list(range(len(self.names))):
            return self
        moved = {old: new for new, old in enumerate(points)}
        return replace(
            self,
            points=self.points.take(points, axis=1),
            names=tuple(self.names[point] for point in points),
            links=tuple((moved[a], moved[b]) for a, b in self.links if a in moved and b in moved),
            confidence=None if self.confidence is None else self.confidence.take(points, axis=1),
            filled=None if self.filled is None else self.filled.take(points, axis=1),
            joints=None,
            kinds=tuple(self.kinds[point] for point in points) if self.kinds else (),
        )

    def markers(self) -> Take:
        """The take with only its labeled markers: no model outputs and no `*N` points.

        Without labeled markers it keeps the unlabeled ones, and without those the virtual points.
        """
        every = range(len(self.names))
        markers = [point for point in every if self.kind(point) is PointKind.MARKER]
        labeled = [point for point in markers if not self.is_unlabeled(point)]
        virtual = [point for point in every if self.kind(point) is PointKind.VIRTUAL]
        return self.select(labeled or markers or virtual)
