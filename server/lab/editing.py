"""What each kind of edit does to a draft."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ... import calibration
from ...calibration import Fault, Subject, WrongSubjectError
from ...motion import BunrakuError, Take
from ...motion.arrays import present
from ..messages.lab import Edit
from .draft import Draft, packed
from .relabeling import relabeled

LEAST_NAMED = 0.75  # Of a marker set, in a standing pose.
FILL_CONTEXT_S = 5.0
PROP_MARKERS = 12


@dataclass(frozen=True)
class Editor:
    """Attributes:
    known: The file of each subject that an edit may name.
    """

    known: Mapping[str, Path]
    progress: Callable[[float], None] = lambda _: None

    def subjects(self, names: Sequence[str]) -> list[Subject]:
        for name in names:
            if name not in self.known:
                raise BunrakuError(f"the subject '{name}' is not there. Add its file.")
        return [replace(calibration.load_subject(self.known[name]), name=name) for name in names]

    def faults(self, draft: Draft) -> list[Fault]:
        return calibration.find_faults(draft.take, self._sole(draft)) if draft.take.names else []

    def apply(self, draft: Draft, edit: Edit) -> Draft:
        take = draft.take
        span = slice(edit.start or 0, len(take) if edit.end is None else edit.end)
        frame = edit.frame or 0
        if not (span.start < span.stop <= len(take) and frame < len(take)):
            raise BunrakuError(f"the take has frames 0 to {len(take) - 1}. Choose among those.")
        match edit.kind:
            case "crop":
                return draft.cropped(span.start, span.stop)
            case "label":
                names = tuple(dict.fromkeys(edit.subjects or ()))
                return replace(self._labeled(draft, self.subjects(names)), subjects=names)
            case "standing":
                if not edit.marker_set:
                    return self._as_prop(draft, frame)
                return self._from_standing(draft, edit.marker_set, frame)
            case "relabel":
                if edit.point is None:
                    raise BunrakuError("say which point to relabel.")
                return relabeled(draft, frame, edit.point, edit.marker or "", span)
            case _ if not take.names:
                raise BunrakuError("the take has no labeled markers. Label it first.")
            case "repair":
                return self._repaired(draft)
            case "fill":
                return self._filled(draft, edit, span)
            case "smooth":
                return replace(draft, take=calibration.smooth(take, edit.cutoff_hz))

    def _sole(self, draft: Draft) -> Subject | None:
        return self.subjects(draft.subjects)[0] if len(draft.subjects) == 1 else None

    def _bodies(self, draft: Draft) -> list[tuple[Subject | None, list[int]]]:
        """Each subject with its own markers, which tell nothing of another's."""
        names = draft.take.names
        if len(draft.subjects) < 2:
            return [(self._sole(draft), list(range(len(names))))]
        return [
            (each, [at for at, name in enumerate(names) if name.startswith(f"{each.name}:")])
            for each in self.subjects(draft.subjects)
        ]

    def _labeled(self, draft: Draft, subjects: list[Subject]) -> Draft:
        from ...calibration.labeling import label_take

        if not subjects:
            raise BunrakuError("choose a subject to label.")
        labeling = label_take(draft.cloud(), subjects, progress=self.progress)
        if labeling.absent:
            raise WrongSubjectError(
                f"{' and '.join(labeling.absent)} cannot be found in this take. "
                "Choose the subject who performed it, or calibrate them again."
            )
        return Draft(labeling.take, labeling.unused)

    def _from_standing(self, draft: Draft, marker_set: str, frame: int) -> Draft:
        """The one pose makes a rough subject, which labels the range of motion around it."""
        from ...calibration.labeling import label_standing
        from ...calibration.subjects.marker_set import MARKER_SETS

        if marker_set in self.known:
            template = calibration.template_subject(self.subjects([marker_set])[0])
        elif marker_set in MARKER_SETS:
            template = calibration.template_subject(marker_set)
        else:
            raise BunrakuError(f"there is no marker set '{marker_set}'.")
        points = draft.cropped(frame, frame + 1).cloud().points
        found = label_standing(points[0], template)
        named = np.flatnonzero(found >= 0)
        if len(named) < LEAST_NAMED * len(found):
            raise BunrakuError(
                f"only {len(named)} of the {len(found)} markers of {marker_set} fit frame {frame}. "
                "Go to a standing pose, choose another set, or name the markers by clicking."
            )
        names = tuple(template.names[at] for at in named)
        pose = Take(points[:, found[named]], names, draft.take.rate)
        return self._labeled(draft, [calibration.calibrate_subject(pose, "The standing pose")])

    def _as_prop(self, draft: Draft, frame: int) -> Draft:
        """The frame's unlabeled points, so that whoever holds the prop can be labeled first."""
        points = draft.unused[frame, present(draft.unused[frame])]
        if not 3 <= len(points) <= PROP_MARKERS:
            raise BunrakuError(
                f"frame {frame} has {len(points)} unlabeled points, and a prop has 3 to "
                f"{PROP_MARKERS}. Go to a frame of the prop alone, or first label who holds it."
            )
        names = tuple(f"P{at + 1}" for at in range(len(points)))
        pose = Take(points[None], names, draft.take.rate)
        return self._labeled(draft, [calibration.calibrate_subject(pose, "The prop", rigid=True)])

    def _repaired(self, draft: Draft) -> Draft:
        """What is taken from a marker joins the unused points, so that it can be given back."""
        faults = self.faults(draft)
        swapped = calibration.repair(draft.take, [each for each in faults if each.kind == "swap"])
        take = calibration.repair(draft.take, faults)
        taken = ~present(take.points) & ~replace(draft, take=swapped).filled
        freed = packed(np.where(taken[..., None], swapped.points, np.nan))
        return replace(draft, take=take, unused=packed(np.hstack([draft.unused, freed])))

    def _filled(self, draft: Draft, edit: Edit, span: slice) -> Draft:
        """Only the frames near `span` are looked at, so one gap of a long take is quick."""
        before, reach = draft.take, round(FILL_CONTEXT_S * draft.take.rate)
        near = slice(max(span.start - reach, 0), min(span.stop + reach, len(before)))
        part = draft.cropped(near.start, near.stop).take
        guesses = before.points.copy()
        for subject, columns in self._bodies(draft):
            own = part.select(columns)
            whole = calibration.fill(own, subject, longest_s=edit.longest_s)
            guesses[near, columns] = whole.points[:, [whole.names.index(n) for n in own.names]]
        wanted = np.zeros(before.points.shape[:2], bool)
        wanted[span] = [not edit.marker or edit.marker == name for name in before.names]
        made = wanted & present(guesses) & ~present(before.points)
        if edit.marker and not made.any():
            raise BunrakuError(
                f"nothing can be trusted to fill {edit.marker} there. "
                "Look for it among the unlabeled points."
            )
        points = np.where(made[..., None], guesses, before.points)
        return replace(draft, take=replace(before, points=points, filled=draft.filled | made))
