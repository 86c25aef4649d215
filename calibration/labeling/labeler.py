"""Label a stream of nameless points, from the past alone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats, Ints
from ..subject import Subject
from .beam import Beam
from .judging import blank_verdicts, in_doubt, judge_markers, judge_subjects
from .linking import Tracks
from .memory import blank_memory, carry, hints_for, remember
from .model import build_model
from .revising import blank_past
from .rivals import BAR, Rivals
from .scoring import terms_of
from .searching import Search
from .widening import Widening

SHORTEST_STEP_S = 0.001
LONGEST_STEP_S = 0.25  # After a longer silence nothing is where it was.
LESSON_S = 0.1  # Between the frames that are kept and learned from.
SETTLING_S = 0.5
# Search effort for each second of capture, and for the first frame. A unit is about 0.5 µs.
CALM_EFFORT, URGENT_EFFORT, FIRST_EFFORT = 60_000, 350_000, 30_000
PAID_STEP_S = 1 / 60
FRAME_WIDTH = 12
FURTHEST_M = 1e4


class Labeler:
    """Names the points of each frame in turn, for one or more subjects.

    Attributes:
        names: Of all M markers. With several subjects each is `SUBJECT:MARKER`.
    """

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self.names = marker_names(subjects)
        self.subjects = list(subjects)
        self._model = build_model(self.subjects)
        self._calibrated = self.terms = terms_of(self._model)
        self._widening, self._capacity = Widening(self._model), 3 * len(self.names) + 100
        self._used = np.empty(0, np.int64)
        self.reset()
        self.step(0.0, self.subjects[0].poses[0])  # Loads the kernels now, and not in a show.
        self._widening, self.terms = Widening(self._model), self._calibrated
        self.reset()

    @property
    def found(self) -> Bools:
        """For each subject, whether it was recognised in the last frame."""
        return self._verdicts.found

    @property
    def fits(self) -> Floats:
        """For each subject, how well it has lately matched its calibration, up to 1."""
        return self._verdicts.subject_fits

    @property
    def tracks(self) -> tuple[Ints, Ints]:
        """The indices of the last frame's usable points, and the id of each one's track."""
        return self._used, self._tracks.ids

    def reset(self) -> None:
        """Forget where the markers were, but not what was learned of how they move."""
        count = len(self.names)
        self._tracks, self._search = Tracks(), Search(self._model)
        self._memory, self._past = blank_memory(count), blank_past(count, self._capacity)
        self._labels, self._verdicts = np.full(count, -1), blank_verdicts(len(self.subjects), count)
        self._rivals = Rivals(count)
        self._t: float | None = None
        self._lessons, self._since_lesson, self._calm_s = 0, LESSON_S, 0.0

    def turn_back(self) -> None:
        """Get ready for the same frames in reverse, with their times negated."""
        t, labels, verdicts, points = self._t, self._labels, self._verdicts, self._tracks.points
        rivals = self._rivals
        self.reset()
        if t is not None:
            self._tracks.step(-t, SHORTEST_STEP_S, points)
            self._t, self._labels, self._verdicts, self._rivals = -t, labels, verdicts, rivals

    def step(self, t: float, points: Floats) -> Ints:
        """Each marker's index (M,) into `points`, or -1 where it is unsure.

        Args:
            t: Capture time, seconds.
            points: (N, 3), metres, in any order. Rows with NaN are passed over.
        """
        t, points = float(t), np.asarray(points, float).reshape(-1, 3)
        self._used, last = self._usable(points), self._t
        if last is not None and not abs(t - last) < LONGEST_STEP_S:
            self.reset()
        dt = 0.002 if self._t is None else max(t - self._t, SHORTEST_STEP_S)
        self._t, points, tracks = t, points[self._used], self._tracks
        verdicts, memory = self._verdicts, self._memory

        onward = tracks.step(t, dt, points)
        self._labels = onward[self._labels]
        self._rivals.follow(onward, len(points))
        verdicts.sure[self._labels < 0] = False
        expected = carry(self.terms, memory, points, self._shown(), dt)
        hints = self._settle(expected, t)
        self._improve(FIRST_EFFORT if last is None else self._effort(dt), hints)

        owners, ages = self._model.owners, t - tracks.births
        judge_subjects(verdicts, self._calibrated, owners, points, self._labels, dt)
        judge_markers(verdicts, self.terms, (points, ages), self._labels, hints, memory.held, dt)
        verdicts.sure[~verdicts.found[owners]] = False
        shown = self._shown()
        remember(memory, expected, (points, tracks.velocities), shown, verdicts.marker_fits, t, dt)
        self._learn(shown, dt)
        shown = self._rivals.uncontested(self.terms, points, shown, dt)
        return np.concatenate((self._used, [-1]))[shown]

    def _usable(self, points: Floats) -> Ints:
        usable = (np.abs(points).sum(axis=1) < FURTHEST_M).nonzero()[0]
        if len(usable) > self._capacity:  # A flood of reflections must not stall the stream.
            sure = self._verdicts.sure
            known = self._memory.places[sure] if sure.any() else points[usable]
            apart = np.linalg.norm(points[usable] - np.median(known, axis=0), axis=1)
            usable = usable[np.argsort(apart)[: self._capacity]]
        return usable

    def _shown(self) -> Ints:
        return np.where(self._verdicts.sure, self._labels, -1)

    def _settle(self, expected: Floats, t: float) -> Floats:
        """Choose points for the markers in doubt. Returns the hints (M, N) that it used."""
        points, labels, found = self._tracks.points, self._labels, self.found[self._model.owners]
        free = found & in_doubt(self._verdicts, self.terms, points, labels, self._memory.held)
        hints = hints_for(self._memory, expected, points, self._tracks.births, labels, free, t)
        if free.any():
            hints[self._rivals.barred()] = -BAR
            fixed = np.where(found, labels, -1)
            beam = Beam(self.terms, points, fixed, free, width=FRAME_WIDTH, hints=hints)
            beam.advance()
            best, taken = beam.best()[0], np.zeros(len(points) + 1, bool)
            taken[best] = True  # A subject that is not found yet has no claim to its points.
            self._adopt(np.where(found | taken[labels], best, labels))
        return hints

    def _effort(self, dt: float) -> float:
        """Search hard at first, and while points and markers are both left over."""
        labeled = np.count_nonzero(self._verdicts.sure)
        self._calm_s = self._calm_s + dt if labeled else 0.0
        spare = min(len(self._tracks.points), len(self.names)) - labeled
        urgent = self._calm_s < SETTLING_S or spare > 3 + 0.1 * labeled
        # A slow machine skips frames. To make up for those would only make it skip more.
        seconds = min(dt, PAID_STEP_S)
        crowding = max(len(self._tracks.points) / (1.25 * len(self.names) + 10), 1)
        return seconds / crowding * (URGENT_EFFORT if urgent else CALM_EFFORT)

    def _improve(self, effort: float, hints: Floats) -> None:
        if len(self._tracks.points) < 3:
            self._search.restart()
            return
        fits = self._verdicts.marker_fits
        labels = self._search.run(self.terms, self._past, self._tracks, self._labels, fits, effort)
        if labels is not self._labels:
            hints[labels != self._labels] = 0  # The past was of other labels.
            self._adopt(labels)

    def _adopt(self, labels: Ints) -> None:
        self._verdicts.sure[labels != self._labels] = False
        self._labels = labels

    def _learn(self, shown: Ints, dt: float) -> None:
        self._since_lesson += dt
        if self._since_lesson >= LESSON_S:
            self._past.store(self._lessons, self._tracks.points, self._tracks.ids, self._labels)
            self._lessons, self._since_lesson = self._lessons + 1, 0.0
            self.terms = self._widening.learn(self._tracks.points, shown)


def marker_names(subjects: Sequence[Subject]) -> tuple[str, ...]:
    """The names of all markers, once it is clear that these subjects can be labeled."""
    if not subjects:
        raise BunrakuError("Labeling needs a subject. Make one with: bunraku calibrate subject")
    for index, subject in enumerate(subjects):
        if len(subject.names) < 3:
            raise BunrakuError(
                f"Subject '{subject.name}' has too few markers to be recognised. Give it 3 or more."
            )
        if any(subject.name == other.name for other in subjects[:index]):
            raise BunrakuError(
                f"Two subjects are named '{subject.name}'. Give each once, under a name of its own."
            )
    if len(subjects) == 1:
        return subjects[0].names
    return tuple(f"{subject.name}:{name}" for subject in subjects for name in subject.names)
