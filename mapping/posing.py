"""Latents made into poses for the stage, with or without a performer."""

from __future__ import annotations

from dataclasses import dataclass

from ..characters.character import ANIMATION_RATE
from ..characters.rig import RigPose
from ..motion import Frame
from ..motion.arrays import Floats
from ..motion.filters import LONGEST_STEP_S, decay
from .global_motion import Odometer
from .repertoire import Move, Repertoire
from .rig_shape import RigShape
from .vertex_basis import Shape

CHANGE_HALF_LIFE_S = 0.07


@dataclass(frozen=True, eq=False)
class Pose:
    """A character at one instant, in its own units.

    Attributes:
        latent: (K,), within the latent volume. It is empty for an avatar.
        travel: (2,), the way gone so far in x and z.
        confidence: 0 to 1, and 0 while the performer is lost.
    """

    latent: Floats
    shape: Shape | RigShape
    travel: Floats
    confidence: float

    @property
    def rig_pose(self) -> RigPose | None:
        """The joints and morphs, or None for a mesh. An avatar's include its travel."""
        return self.shape.pose if isinstance(self.shape, RigShape) else None


class Poser:
    """Puts one character into one pose after another, and keeps count of its travel.

    Attributes:
        latent: (K,), the last pose.
    """

    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self.latent = repertoire.rest
        self._odometer = Odometer(repertoire.global_motion)
        self._gap: Floats | None = None  # What is left of a jump.

    def pose(self, latent: Floats, dt: float, confidence: float, *, jump: bool = False) -> Pose:
        """Show `latent` (K,). With `jump` it does not follow on, and is blended into."""
        if jump:
            self._gap = self.latent - latent
        if self._gap is not None:
            self._gap = self._gap * decay(dt, CHANGE_HALF_LIFE_S)
            latent = latent + self._gap
            if self._gap @ self._gap < 1e-10:
                self._gap = None
        self.latent = latent
        shape = self.repertoire.shape(latent)
        return Pose(latent, shape, self._odometer.step(dt, shape.supports, latent), confidence)

    def ease(self, target: Floats, left: float, dt: float) -> Pose:
        """Go toward `target` (K,), so that only the share `left` of the way remains."""
        self._gap = None
        return self.pose(target + left * (self.latent - target), dt, 0.0)

    def come_back(self) -> None:
        self._odometer = Odometer(self.repertoire.global_motion)


class Idler:
    """A character that nobody has taught: it rests, as its idle animation has it."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._poser = Poser(repertoire)
        self._move: Move | None = repertoire.idle
        self._frame = self._t = 0.0

    def step(self, frame: Frame) -> Pose:
        dt, self._t = frame.t - self._t, frame.t
        return self.coast(min(max(dt, 0), LONGEST_STEP_S))

    def recentre(self, frame: Frame | None = None) -> None:
        """It never leaves the centre."""

    def coast(self, dt: float) -> Pose:
        self._frame += dt * ANIMATION_RATE
        move = self._move
        latent = move.at(self._frame % len(move)) if move else self._poser.latent
        self._poser.come_back()
        return self._poser.pose(latent, dt, 0.0)
