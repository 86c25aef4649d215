"""Guided teaching of one character, frame by frame. It does no I/O and reads no clock."""

from __future__ import annotations

import numpy as np

from ...characters.character import ANIMATION_RATE
from ...motion import BunrakuError, Frame
from ...motion.filters import decay
from ..coaching import Verdict
from ..posing import Pose, Poser
from ..puppeteer import Puppeteer
from ..reading.alignment import LEAST_POINTS
from .capturing import POSE_S, Capturing, Trigger
from .draft import Draft, Watcher

FIRST_LEAD_S = 5.0  # Time to step back from the keyboard.
LEAD_S = {"countdown": 4.0, "hold": 1.0, "now": POSE_S}
CYCLE_S = 6.0
SLOWEST_PASS_S = 2.0  # A move is shown at least this slowly, so that a performer can follow it.
LOOPED_PASSES = 3
REACTION_S = 0.4
ATTEMPTS = 2
SHOW_HALF_LIFE_S = 0.06


class Session:
    """Shows the character's poses, captures the performer's, and lets them try the result.

    Attributes:
        verdict: On the present pose, or None if nobody is seen or nothing is taught.
        failures: Why a slot's last capture was refused.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.selected = 0
        self.capturing: Capturing | None = None
        self.in_view = False
        self.verdict: Verdict | None = None
        self.failures: dict[int, str] = {}
        self._watcher = Watcher()
        self._shelved: dict[tuple[str, ...], Draft] = {}
        self._poser = Poser(draft.repertoire)
        self._puppeteer: Puppeteer | None = None
        self._go_on, self._attempts, self._shown_s = False, 0, 0.0

    @property
    def trying(self) -> bool:
        return self._puppeteer is not None

    @property
    def fits_source(self) -> bool:
        """Whether the captures are of the points that are coming now."""
        return not self._watcher.names or self._watcher.names == self.draft.lesson.names

    @property
    def can_try(self) -> bool:
        return self.fits_source and len(self.draft.filled) >= 2

    def is_captured(self, slot: int) -> bool:
        return self.fits_source and self.draft.slots[slot].points is not None

    def select(self, slot: int) -> None:
        self.selected, self.capturing, self._puppeteer, self._shown_s = slot, None, None, 0.0

    def change(self, draft: Draft, selected: int) -> None:
        self.draft, self.failures, self.verdict = draft, {}, None
        self.select(selected)

    def try_out(self) -> None:
        if not self.can_try:
            raise BunrakuError("Capture the rest pose and one more first.")
        self.capturing, self._puppeteer = None, Puppeteer(self.draft.puppet, poser=self._poser)

    def capture(self, trigger: Trigger, *, go_on: bool) -> None:
        """Capture the selected slot, and with `go_on` each empty one after it."""
        self._go_on, self._attempts = go_on, 0
        self._begin(self.selected, trigger, POSE_S if trigger == "now" else FIRST_LEAD_S)

    def step(self, frame: Frame, dt: float) -> Pose:
        self.in_view = np.isfinite(frame.points).all(axis=1).sum() >= LEAST_POINTS
        if not self.in_view:
            return self.coast(dt)
        self._watcher.see(frame, dt)
        if not self.fits_source and self.draft.filled:  # Each source keeps its own captures.
            self._shelved[self.draft.lesson.names] = self.draft
        if not self.fits_source and self._watcher.names in self._shelved:
            self.change(self._shelved.pop(self._watcher.names), 0)
        self.verdict = self._judge(frame)
        if not self.fits_source:
            self._puppeteer = None
        new = self.selected == 0 or self.verdict is None or not self.verdict.repeats
        if self.capturing and self.capturing.step(frame.points, dt, new=new):
            self._finish(self.capturing)
        return self._puppeteer.step(frame) if self._puppeteer else self._show_slot(dt)

    def coast(self, dt: float) -> Pose:
        self.in_view, self.verdict = False, None
        return self._puppeteer.coast(dt) if self._puppeteer else self._show_slot(dt)

    def recentre(self, frame: Frame | None = None) -> None:
        if self._puppeteer:
            self._puppeteer.recentre(frame)

    def _judge(self, frame: Frame) -> Verdict | None:
        if not self.fits_source or not (filled := self.draft.filled):
            return None
        features = self.draft.features
        place = features.measure(frame.points[features.used].astype(np.float64))
        redone = self.selected in filled and not self.trying
        return self.draft.coach.judge(place, filled.index(self.selected) if redone else None)

    def _begin(self, slot: int, trigger: Trigger, lead_s: float) -> None:
        self.select(slot)
        chosen, motion_s = self.draft.slots[slot], 0.0
        if chosen.kind == "cycle":
            motion_s = CYCLE_S
        elif chosen.kind == "stretch":
            passes = LOOPED_PASSES if self.draft.repertoire.moves[chosen.move].loops else 1
            motion_s = passes * self._pass_s() + REACTION_S
        if motion_s and trigger != "now":
            lead_s = max(lead_s, LEAD_S["countdown"])
        self.capturing = Capturing(trigger, lead_s, motion_s)

    def _finish(self, capturing: Capturing) -> None:
        points, jitter = capturing.result()
        slot, trigger, self.capturing = self.selected, capturing.trigger, None
        try:
            self.draft = self.draft.with_capture(slot, points, self._watcher, jitter)
            self.failures.pop(slot, None)
        except BunrakuError as error:
            self.failures[slot] = str(error)
            self._attempts += 1
            if self._attempts < ATTEMPTS and trigger != "now":
                return self._begin(slot, trigger, LEAD_S["countdown"])
        self._attempts, self.verdict = 0, None
        every = range(len(self.draft.slots))
        empty = [at for at in every if not self.is_captured(at) and at not in self.failures]
        if self._go_on and empty and trigger != "now":
            self._begin(empty[0], trigger, LEAD_S[trigger])
        elif self._go_on and empty:
            self.select(empty[0])
        elif self._go_on and self.can_try:
            self.try_out()

    def _pass_s(self) -> float:
        slot = self.draft.slots[self.selected]
        seconds = len(slot.frames) / ANIMATION_RATE
        return seconds if slot.kind == "cycle" else max(seconds, SLOWEST_PASS_S)

    def _show_slot(self, dt: float) -> Pose:
        slot = self.draft.slots[self.selected]
        move = self.draft.repertoire.moves[slot.move]
        self._shown_s += dt
        passes = self._shown_s / self._pass_s()
        if self.capturing and slot.kind == "stretch":  # The performer follows from the start.
            recording = self.capturing.phase == "recording"
            passes = self.capturing.elapsed_s / self._pass_s() if recording else 0.0
            passes = passes if move.loops else min(passes, 0.999)
        latent = move.at(slot.frames.start + passes % 1 * (len(slot.frames) - 1))
        self._poser.come_back()
        half_life_s = SHOW_HALF_LIFE_S / (1 if slot.kind == "pose" else 3)
        return self._poser.ease(latent, decay(dt, half_life_s), dt)
