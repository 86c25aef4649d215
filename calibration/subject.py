"""What is known of one performer's markers, or of a prop's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..motion import BunrakuError
from ..motion.arrays import Floats
from .model import Model


class WrongSubjectError(BunrakuError):
    """A take does not show this subject. It is a verdict, so commands end in status 3."""


@dataclass(frozen=True, eq=False)
class Subject:
    """Attributes:
    names: One for each of the M markers, with no subject prefix.
    poses: (S, M, 3), metres, Y up, NaN where missing: up to a few hundred labeled frames that
        span the calibration. The first is complete, and the nearest to standing. S may be 1.
    distances: (M, M), metres, the usual distance between each two markers.
    spreads: (M, M), metres, how much each distance is expected to vary: as measured, but never
        less than a short or still calibration leaves in doubt.
    segments: The markers of each part that moves as one. A marker on a joint may be in two.
    seen: (M,), the share of the calibration's frames that showed each marker. None if the subject
        was not measured, as a template is not.
    absent: Labels of the calibration that no frame showed, and that are not among `names`.
    aliases: The usual name of each marker that a lab calls otherwise.
    model: The skeleton and its joints. Without one, a solver learns it from the `poses`.
    """

    name: str
    names: tuple[str, ...]
    poses: Floats
    distances: Floats
    spreads: Floats
    segments: tuple[tuple[int, ...], ...]
    seen: Floats | None = None
    absent: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    model: Model | None = None

    @property
    def usual_names(self) -> tuple[str, ...]:
        """The markers' names after the name map."""
        return tuple(self.aliases.get(name, name) for name in self.names)


def side_by_side(subjects: Sequence[Subject]) -> Floats:
    """(S, M, 3), the calibrations side by side, the shorter ones repeated."""
    rows = np.arange(max(len(subject.poses) for subject in subjects))
    return np.hstack([subject.poses[rows % len(subject.poses)] for subject in subjects])
