"""A lesson under way: slots for the character's poses, which the performer fills one by one."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats
from ...motion.take import Links
from ..coaching import Coach
from ..lesson import CONTEXT_FRAMES, Kind, Lesson, Pair
from ..proposals import key_poses, main_gait
from ..puppet import Puppet
from ..reading.features import Features
from ..repertoire import Repertoire
from ..teaching import MAX_PAIRS, PROPOSED_PAIRS

CAPTURE_STEP_S = 1 / 30
CONTEXT_EVERY_S = 0.5


@dataclass(frozen=True, eq=False)
class Slot:
    """Attributes:
    move: An index into the character's moves, of whose `frames` the slot stands for.
    points: (N, P, 3), what the performer showed, as in a `Pair`.
    """

    kind: Kind
    move: int
    frames: range
    points: Floats | None = None
    step_s: float = CAPTURE_STEP_S


@dataclass(frozen=True, eq=False)
class Draft:
    """Each change gives a new draft, so one that fails leaves the old one whole.

    Attributes:
        lesson: The names, links, context and jitter of what the slots hold. Its pairs are ignored.
    """

    repertoire: Repertoire
    slots: tuple[Slot, ...]
    lesson: Lesson

    @classmethod
    def proposed(cls, repertoire: Repertoire) -> Draft:
        """Key poses that span the character's latent volume, and a gait if it has one."""
        gait = main_gait(repertoire)
        keys = key_poses(repertoire, PROPOSED_PAIRS, besides_gaits=gait is not None)
        slots = [Slot("pose", move, range(frame, frame + 1)) for move, frame in keys]
        if gait is not None:
            slots.append(Slot("cycle", gait, range(len(repertoire.moves[gait]))))
        return cls(repertoire, tuple(slots), Lesson())

    @classmethod
    def reopened(cls, puppet: Puppet) -> Draft:
        slots = (
            Slot(pair.kind, *puppet.repertoire.find(pair.label), pair.points, pair.step_s)
            for pair in puppet.lesson.pairs
        )
        return cls(puppet.repertoire, tuple(slots), puppet.lesson)

    @cached_property
    def filled(self) -> list[int]:
        """The slots that make up the pairs of `puppet`. There are none without the rest pose."""
        filled = [at for at, slot in enumerate(self.slots) if slot.points is not None]
        return filled if 0 in filled else []

    @cached_property
    def puppet(self) -> Puppet:
        """It can be played once two slots are `filled`."""
        pairs = []
        for slot in (self.slots[at] for at in self.filled):
            label, latents = self.repertoire.moves[slot.move].part(slot.frames)
            assert slot.points is not None
            pairs.append(Pair(slot.kind, label, None, slot.points, slot.step_s, latents))
        return Puppet(self.repertoire, replace(self.lesson, pairs=tuple(pairs)))

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.puppet.lesson, self.features)

    @property
    def features(self) -> Features:
        return self.puppet.features

    def with_slot(self, at: int, kind: Kind, move: int, frame: int) -> Draft:
        """Give a slot another pose of the character, or add one if `at` is past the last."""
        moves = self.repertoire.moves
        if not 0 <= move < len(moves) or not 0 <= frame < len(moves[move]):
            raise BunrakuError(f"{self.repertoire.name} has no frame {frame} of move {move}.")
        if at >= MAX_PAIRS:
            raise BunrakuError(f"A lesson has at most {MAX_PAIRS} pairs. Remove one first.")
        if kind != "pose" and at == 0:
            raise BunrakuError("The first pair is the rest pose. Add another pair for a motion.")
        if kind != "pose" and len(moves[move]) < 2:
            raise BunrakuError(f"'{moves[move].name}' is a single pose. Choose a longer move.")
        frames = range(frame, frame + 1) if kind == "pose" else range(len(moves[move]))
        slot = Slot(kind, move, frames)
        if at < len(self.slots) and self.slots[at].kind == kind:
            slot = replace(self.slots[at], move=move, frames=frames)
        return replace(self, slots=(*self.slots[:at], slot, *self.slots[at + 1 :]))

    def without_slot(self, at: int) -> Draft:
        if at == 0:
            raise BunrakuError("The rest pose cannot be removed. Capture it again instead.")
        return replace(self, slots=self.slots[:at] + self.slots[at + 1 :])

    def with_capture(self, at: int, points: Floats, watched: Watcher, jitter: float) -> Draft:
        """Fill a slot. Captures of other points than these are dropped.

        Raises:
            BunrakuError: No puppet can be made with this capture.
        """
        same = watched.names == self.lesson.names
        slots = [slot if same else replace(slot, points=None) for slot in self.slots]
        slots[at] = replace(slots[at], points=points, step_s=CAPTURE_STEP_S)
        context = [*(self.lesson.context if same else []), *watched.context][-CONTEXT_FRAMES:]
        lesson = Lesson(watched.names, watched.links, (), np.array(context), jitter)
        draft = Draft(self.repertoire, tuple(slots), lesson)
        if draft.filled:
            _ = draft.coach, draft.puppet.gestures
        return draft


class Watcher:
    """Keeps some of the performer's poses, which show what is rigid and steady in them."""

    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()
        self.links: Links = ()
        self.context: deque[Floats] = deque(maxlen=CONTEXT_FRAMES)
        self._next_in_s = 0.0

    def see(self, frame: Frame, dt: float) -> None:
        """Take a frame in which somebody is in view."""
        names = frame.names or tuple(f"*{at}" for at in range(len(frame.points)))
        if names != self.names:
            self.context.clear()
        self.names, self.links = names, frame.links
        self._next_in_s -= dt
        if self._next_in_s <= 0 or not self.context:
            self._next_in_s = CONTEXT_EVERY_S
            self.context.append(frame.points.astype(np.float64))
