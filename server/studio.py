"""The lesson that is open, shared between the performer's thread and the routes."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

from ..mapping import Pose
from ..mapping.puppeteer import USUAL_STEP_S
from ..mapping.studio.draft import Draft
from ..mapping.studio.session import Session
from ..motion import Frame
from ..motion.filters import LONGEST_STEP_S
from .messages.studio import Capture, Slot, StudioState
from .studio_words import hint, slot_label, slot_warnings

STATE_EVERY_S = 1 / 20


class Studio:
    """Acts the character's part in its performer's pipeline.

    Attributes:
        afterwards: The cast members that the performer drives once the lesson is closed.
        state: Read it from any thread: it is replaced, never changed.
    """

    def __init__(
        self, draft: Draft, performer: int, character: int, name: str, afterwards: list[int]
    ) -> None:
        self.performer, self.character, self.name = performer, character, name
        self.afterwards = afterwards
        self._session = Session(draft)
        self._first = draft
        self._saved = draft if draft.filled else None
        self._lock = threading.Lock()
        self._t = self._state_age_s = 0.0
        self.state = self._describe()

    @property
    def saved(self) -> bool:
        return self._session.draft is self._saved

    @property
    def has_unsaved_work(self) -> bool:
        draft = self._session.draft
        changed = draft is not self._first and not self.saved
        return changed and any(slot.points is not None for slot in draft.slots)

    @contextlib.contextmanager
    def session(self) -> Iterator[Session]:
        """Change the lesson between two frames. It may wait for a fit, so not on the event loop."""
        with self._lock:
            yield self._session
            self.state = self._describe()

    def mark_saved(self, draft: Draft, character: int, name: str) -> None:
        with self.session():
            self._saved, self.character, self.name = draft, character, name
            self.afterwards = [character]

    def step(self, frame: Frame) -> Pose:
        dt, self._t = frame.t - self._t, frame.t
        dt = min(dt, 2 * LONGEST_STEP_S) if dt > 0 else USUAL_STEP_S
        with self._lock:
            return self._noted(self._session.step(frame, dt), dt)

    def coast(self, dt: float) -> Pose:
        with self._lock:
            return self._noted(self._session.coast(dt), dt)

    def recentre(self, frame: Frame | None = None) -> None:
        with self._lock:
            self._session.recentre(frame)

    def _noted(self, pose: Pose, dt: float) -> Pose:
        self._state_age_s += dt
        if self._state_age_s >= STATE_EVERY_S:
            self._state_age_s, self.state = 0.0, self._describe()
        return pose

    def _describe(self) -> StudioState:
        session = self._session
        draft, verdict, capturing = session.draft, session.verdict, session.capturing
        slots = [
            Slot(
                kind=slot.kind,
                move=slot.move,
                frame=slot.frames.start,
                label=slot_label(draft, at),
                captured=session.is_captured(at),
            )
            for at, slot in enumerate(draft.slots)
        ]
        return StudioState(
            performer=self.performer,
            character=self.character,
            name=self.name,
            slots=slots,
            selected=session.selected,
            capture=capturing and Capture.model_validate(capturing, from_attributes=True),
            trying=session.trying,
            can_try=session.can_try,
            novelty=verdict and round(verdict.novelty, 3),
            nearest=verdict and draft.filled[verdict.nearest],
            hint=hint(session, saved=self.saved),
            warnings=slot_warnings(session),
            saved=self.saved,
        )
