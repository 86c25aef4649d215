"""One performer's frames to wire blocks. It does no I/O, and no clock affects them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Protocol

import numpy as np

from ...calibration.marker_path import MarkerPath
from ...mapping import Avatar, AvatarPlayer, Pose, Puppet, Puppeteer
from ...mapping.dressing import Dresser
from ...mapping.posing import Idler
from ...mapping.smoothing import Smoother
from ...motion import BunrakuError, Frame
from ...motion.filters import StepTimer
from ..wire import character_block, performer_block
from .figure import Figure

NOBODY = "Nobody is in view."


class Actor(Protocol):
    """Whatever poses a character: a puppeteer, an avatar's player, an idler or the studio."""

    def step(self, frame: Frame) -> Pose: ...

    def coast(self, dt: float) -> Pose: ...

    def recentre(self, frame: Frame | None = None) -> None: ...


Casting = Mapping[int, Puppet | Avatar | Actor]


@dataclass(frozen=True)
class Blocks:
    """One performer's part of a pose frame.

    Attributes:
        problem: Why the characters are not following, or empty.
    """

    t: float
    characters: list[bytes]
    performer: bytes
    problem: str = ""


class Pipeline:
    """Attributes:
    last: The newest frame, smoothed, unless the source has fallen silent.
    raw: The newest frame as it came.
    body: What a humanoid follows now: `last`, or the skeleton that raw markers were solved to.
    markers: What labels the frames, if they are raw markers.
    playing_clip: The frames are a clip's for now, so they are not labeled.
    watch: Is shown each `body`, and None while there is none.
    labeling_s, encoding_s: What the last `step` spent on those. None if it labeled nothing.
    """

    def __init__(self, performer: int) -> None:
        self.figure = Figure()
        self.smoother = Smoother()
        self._performer = performer
        self._casting: Casting = {}
        self._actors: dict[int, Actor] = {}
        self._dressers: dict[int, Dresser] = {}
        self._mood: Mapping[str, float] = {}
        self.last: Frame | None = None
        self.raw: Frame | None = None
        self.body: Frame | None = None
        self.markers: MarkerPath | None = None
        self.playing_clip = False
        self.watch: Callable[[Frame | None], None] | None = None
        self.labeling_s: float | None = None
        self.encoding_s = 0.0
        self._timer, self._t = StepTimer(), 0.0

    @property
    def restless(self) -> bool:
        """Whether some character moves even while no frames come."""
        still = all(isinstance(actor, Puppeteer) for actor in self._actors.values())
        return bool(self._dressers) or not still

    def recast(self, casting: Casting) -> None:
        """Drive these, by cast id. Those that were on stage carry on where they are."""
        self._actors = {
            key: self._actors[key] if self._casting.get(key) is part else self._enter(part)
            for key, part in casting.items()
        }
        self._casting = casting
        self._dressers = {key: each for key, each in self._dressers.items() if key in casting}

    def wear(self, dressers: dict[int, Dresser], casting: Casting) -> None:
        """Put on cloth that was made for `casting`, unless others are on stage by now."""
        if casting is self._casting:
            self._dressers = dressers

    def feel(self, mood: Mapping[str, float]) -> None:
        self._mood = mood
        for actor in self._actors.values():
            if isinstance(actor, AvatarPlayer) and actor.expression:
                actor.expression.mood = mood

    def come_back(self) -> None:
        for actor in self._actors.values():
            actor.recentre()

    def forget_performer(self) -> None:
        """For when the frames will come from another source."""
        self.last = self.body = None
        self._actors = {key: self._enter(part) for key, part in self._casting.items()}

    def cut(self, *, to_clip: bool) -> None:
        self.playing_clip = to_clip
        self.forget_performer()

    def step(self, frame: Frame) -> Blocks:
        dt, self._t = self._timer.step(frame.t), frame.t
        self.raw, problem, characters = frame, "" if _shows_anyone(frame) else NOBODY, []
        solved, self.labeling_s, self.encoding_s = None, None, 0.0
        if markers := None if self.playing_clip else self.markers:
            began = perf_counter()
            frame, solved = markers.step(frame)
            self.labeling_s = perf_counter() - began
            problem = problem or markers.problem
        frame = self.last = self.smoother.step(frame)
        self.body = solved if markers else frame
        for key, actor in self._actors.items():
            try:
                if markers and isinstance(actor, AvatarPlayer):
                    pose = actor.step(solved) if solved else actor.coast(dt)
                else:
                    pose = actor.step(frame)
                if isinstance(actor, Puppeteer) and not pose.confidence and not problem:
                    problem = f"{actor.puppet.name} follows {actor.puppet.followed}: show it."
            except BunrakuError as error:
                name = getattr(self._casting[key], "name", "The character")
                pose, problem = actor.coast(dt), f"{name}: {error}"
            characters.append(self._block(key, pose, dt))
        figure = performer_block(self._performer, self.figure.points(frame, dt))
        if watch := self.watch:
            watch(self.body)
        return Blocks(frame.t, characters, figure, problem)

    def coast(self, dt: float) -> Blocks:
        """The blocks after `dt` more seconds in which no frame came."""
        self.last = self.raw = self.body = None
        if watch := self.watch:
            watch(None)
        characters = [self._block(key, actor.coast(dt), dt) for key, actor in self._actors.items()]
        return Blocks(self._t, characters, performer_block(self._performer, np.empty((0, 3))))

    def _block(self, key: int, pose: Pose, dt: float) -> bytes:
        dresser = self._dressers.get(key)
        cloth, began = dresser and dresser.step(pose, dt), perf_counter()
        block = character_block(key, self._performer, pose, cloth)
        self.encoding_s += perf_counter() - began
        return block

    def _enter(self, part: Puppet | Avatar | Actor) -> Actor:
        if isinstance(part, Puppet):
            actor = Puppeteer(part) if part.taught else Idler(part.repertoire)
        elif isinstance(part, Avatar):
            actor = AvatarPlayer(part)
            if actor.expression:
                actor.expression.mood = self._mood
        else:
            return part
        return actor


def _shows_anyone(frame: Frame) -> bool:
    weights = frame.weights
    if len(frame.points) and math.isfinite(frame.points[0, 0]):  # The usual case, told at once.
        return True
    return bool(np.isfinite(frame.points).any() or (weights and np.isfinite(weights.values).any()))
