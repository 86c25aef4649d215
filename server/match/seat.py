"""One person in the live match. Routes, the dugout's sensing and the match's thread all use it."""

from __future__ import annotations

import contextlib
import math
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, replace

from ...mapping import Avatar
from ...motion import BunrakuError
from ...sim.play import Lesson, Mime, Pilot, StandIn, Stick, unmirrored
from ...sim.play.stick import Kick
from ...sim.spells import Poses, Spell
from ..folder import ShowFolder, safe_stem
from ..messages.match import SeatChoice, SeatPose, SeatState, SeatStick
from ..performing.feed import HasPictures
from ..performing.performer import LivePerformer

LESSONS = "stadium/lessons"
LOST_AFTER_S = 1.0
COUNTDOWN_S = 3.0
FIRST_COUNTDOWN_S = 5.0  # Time to step back from the screen.


class Body:
    """Their lesson is kept in the show's folder, under their name.

    Attributes:
        pose: Their newest, (POSE_SIZE,).
        problem: Why their lesson could not be opened, or empty.
    """

    def __init__(self, performer: LivePerformer, folder: ShowFolder, human: Avatar) -> None:
        self.performer, self.pilot, self.problem = performer, Pilot(), ""
        self.pose: Poses | None = None
        self._folder, self._mime = folder, Mime(human)
        self._file = folder.root / LESSONS / f"{safe_stem(performer.name)}.lesson"
        self._frame: object = None
        try:
            if self._is_saved():
                self.pilot = Pilot(Lesson.load(self._file))
        except BunrakuError as error:
            self.problem = str(error)

    def teach(self, pose: SeatPose) -> None:
        self.pilot.teach(pose)
        self._folder.shelf(LESSONS)
        self.pilot.lesson.save(self._file)

    def forget(self) -> None:
        self.pilot.forget()
        if self._is_saved():
            with contextlib.suppress(OSError):
                self._file.unlink()

    def sense(self) -> Stick | None:
        """None unless there is a new frame with somebody in it."""
        frame, source = self.performer.runner.pipeline.body, self.performer.heard
        if frame is None or frame is self._frame:
            return None
        self._frame = frame
        if isinstance(source, HasPictures) and source.tracking.mirror:
            frame = unmirrored(frame)  # He is seen from behind, so his left is the performer's.
        if stick := self.pilot.step(frame):
            self.pose = self._mime.step(frame)
        return stick

    def _is_saved(self) -> bool:
        return self._file.is_file() and not self._folder.leads_out(self._file)


class Seat:
    """Attributes:
    left: They have gone, and the next tick hands their player back.
    """

    def __init__(self, number: int, choice: SeatChoice, body: Body | None) -> None:
        self.number, self.choice, self.body, self.left = number, choice, body, False
        name = choice.name.strip() or (body.performer.name if body else f"Player {number}")
        self.name = name.encode(errors="replace").decode()  # JSON can hold half a character.
        self.stand_in = StandIn(choice.side, choice.shirt)
        self.heard = time.monotonic()
        self._stick: Stick | None = None
        self._kicks: deque[Kick] = deque(maxlen=1)
        self._swings = 0
        self._lesson: tuple[tuple[SeatPose, ...], float] = ((), math.inf)
        self._problem, self._refusal = "", body.problem if body else ""

    @property
    def playing(self) -> bool:
        fresh = self._stick is not None and time.monotonic() < self.heard + LOST_AFTER_S
        return fresh and not self.left and not self._lesson[0]

    def steer(self, stick: SeatStick) -> None:
        if self.body:
            raise BunrakuError(f"{self.name} plays by body. Join without a performer for a stick.")
        self._hear(Stick(**stick.model_dump()))

    def take_stick(self) -> Stick | None:
        """For one tick. A kick is given once, however briefly it was asked for."""
        kick = self._kicks.popleft() if self._kicks else None
        return replace(self._stick, kick=kick) if self._stick and self.playing else None

    def spell(self, tick: int, player: int) -> Spell:
        pose = self.body.pose if self.body else None
        return Spell(player, self.name, tick, 1, None if pose is None else pose[None])

    def teach(self, poses: Sequence[SeatPose]) -> None:
        if not self.body:
            raise BunrakuError(f"{self.name} plays by keys or gamepad, which need no teaching.")
        if not poses:
            self.body.forget()
        self._lesson, self._refusal = (tuple(poses), time.monotonic() + FIRST_COUNTDOWN_S), ""

    def sense(self) -> None:
        """Read the performer's newest frame. It blocks."""
        if not (body := self.body):
            return
        try:
            if stick := body.sense():
                self._hear(stick)
            elif time.monotonic() > self.heard + LOST_AFTER_S:
                body.pilot.lose()
        except BunrakuError as error:
            self._problem = str(error)
        self._learn(body)

    def state(self) -> SeatState:
        (poses, due), stand_in, playing = self._lesson, self.stand_in, self.playing
        problem = self._problem or self._refusal
        if stand_in.shirt is None and self.choice.shirt is not None:
            problem = f"Number {self.choice.shirt} is not on the pitch. Leave, and choose another."
        return SeatState(
            id=self.number,
            name=self.name,
            side=stand_in.side,
            shirt=stand_in.shirt,
            performer=self.choice.performer,
            playing=playing and stand_in.shirt is not None,
            problem=problem,
            stick=SeatStick.model_construct(**asdict((playing and self._stick) or Stick())),
            swings=self._swings,
            kicks=stand_in.kicks,
            last_kick=stand_in.last_kick,
            taught=list(self.body.pilot.lesson.taught) if self.body else [],
            teaching=poses[0] if poses else None,
            countdown_s=max(due - time.monotonic(), 0) if poses else 0,
        )

    def _hear(self, stick: Stick) -> None:
        self._stick, self.heard, self._problem = stick, time.monotonic(), ""
        if stick.kick:
            self._kicks.append(stick.kick)
            self._swings += 1

    def _learn(self, body: Body) -> None:
        poses, due = self._lesson
        if poses and time.monotonic() >= due:
            try:
                body.teach(poses[0])
                poses = poses[1:]
            except BunrakuError as error:
                poses, self._refusal = (), str(error)
            self._lesson = poses, time.monotonic() + COUNTDOWN_S
