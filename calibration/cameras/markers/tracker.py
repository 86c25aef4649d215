"""Blobs to clouds, frame after frame, while watching for a camera that has been bumped."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from ....motion import BunrakuError
from ....motion.arrays import Floats
from ..camera import Camera, Rig
from .cloud import TOLERANCE_PX, Cloud, Matcher
from .resection import Sample, resect

LOOK_EVERY_S = 0.04
RECENT, EVIDENCE = 15, 60  # Looks: those that a residual is the median of, and that recover a pose.
TOLERANCES = 5.0  # Times the rig's median residual.
TOLERANCE_RANGE_PX = 1.5, 6.0
WORSE = 2.5  # A camera is bumped if it is so much worse than the others, and than it used to be.
FINE_PX = 0.3  # Nothing better than this is asked of a camera.


@dataclass(frozen=True, eq=False)
class Recovery:
    """Attributes:
    camera: With its new pose.
    degrees, metres: How far it had turned and shifted.
    residual_px: What is left.
    """

    camera: Camera
    degrees: float
    metres: float
    residual_px: float

    def __str__(self) -> str:
        return (
            f"camera '{self.camera.name}' had turned {self.degrees:.2f} degrees and shifted "
            f"{1000 * self.metres:.0f} mm. It fits again, to {self.residual_px:.2f} px."
        )


class MarkerTracker:
    """A bumped camera adds nothing to the cloud until it fits again. It reads no clock.

    Telling which camera was bumped takes three others that see the same markers.

    Attributes:
        residuals_px: (C,), the median of each camera's recent `Cloud.misses_px`, or NaN.
        bumped: The names of the cameras that are left out.
        tolerance_px: Unless one was given, it follows how well the rig fits.
    """

    def __init__(self, rig: Rig, tolerance_px: float | None = None) -> None:
        self._matcher, self._follows = Matcher(rig), tolerance_px is None
        self.tolerance_px = tolerance_px or 1.5 * TOLERANCE_PX
        self.residuals_px: Floats = np.full(len(rig), np.nan)
        self._recent = [deque[float](maxlen=RECENT) for _ in rig]
        self._usual_px = [math.inf] * len(rig)
        self._evidence: dict[int, deque[Sample]] = {}
        self._looked_at = -math.inf

    @property
    def rig(self) -> Rig:
        return self._matcher.rig

    @property
    def bumped(self) -> tuple[str, ...]:
        return tuple(self.rig.names[at] for at in list(self._evidence))

    @property
    def recoverable(self) -> tuple[str, ...]:
        """Those of `bumped` that have since seen all that `recover` can use."""
        full = [at for at, samples in list(self._evidence.items()) if len(samples) == EVIDENCE]
        return tuple(self.rig.names[at] for at in full)

    def step(self, t: float, blobs: Sequence[Floats]) -> Floats:
        """The points (N, 3) of each camera's pixels (K, 2) at `t` seconds."""
        cloud = self._matcher.match(blobs, self.tolerance_px, self._evidence)
        if not 0 <= t - self._looked_at < LOOK_EVERY_S:
            self._looked_at = t
            self._look(cloud)
        return cloud.points

    def recover(self, name: str) -> Recovery:
        """Find a bumped camera's pose, for `adopt`. It may run on another thread than `step`.

        Raises:
            BunrakuError: It is not bumped, or no pose explains what it sees.
        """
        at = self.rig.index(name)
        if (evidence := self._evidence.get(at)) is None:
            raise BunrakuError(f"camera '{name}' has not been bumped, so it needs no recovery.")
        samples, before = list(evidence), self.rig[at]
        if len(samples) < RECENT:
            raise BunrakuError(f"camera '{name}' has seen too little. Move markers in its view.")
        camera, residual_px = resect(before, samples)
        if not residual_px <= WORSE * min(self._others_px(at), self.tolerance_px / WORSE):
            evidence.clear()
            raise BunrakuError(
                f"no pose of camera '{name}' explains what it sees. Move markers about in its "
                "view and try again. If it was zoomed or carried off, calibrate the rig again."
            )
        cosine = (np.trace(camera.rotation @ before.rotation.T) - 1) / 2
        degrees = math.degrees(math.acos(np.clip(cosine, -1, 1)))
        return Recovery(camera, degrees, math.dist(camera.position, before.position), residual_px)

    def adopt(self, camera: Camera) -> None:
        """Use this in place of the camera of its name."""
        at = self.rig.index(camera.name)
        self._matcher = Matcher(Rig(camera if c.name == camera.name else c for c in self.rig))
        self._evidence.pop(at, None)
        self._recent[at].clear()
        self.residuals_px[at] = np.nan

    def _look(self, cloud: Cloud) -> None:
        seeing = np.flatnonzero(np.isfinite(cloud.misses_px)).tolist()
        for at in seeing:
            self._recent[at].append(float(cloud.misses_px[at]))
            self.residuals_px[at] = median(self._recent[at])
        for at in seeing:
            residual_px, usual_px = self.residuals_px[at], self._usual_px[at]
            if len(self._recent[at]) < RECENT:
                continue
            # One that never fitted counts as bumped only if it is of no use as it is.
            own_limit_px = min(WORSE * usual_px, self.tolerance_px)
            limit_px = max(WORSE * self._others_px(at), own_limit_px)
            if at in self._evidence and residual_px > 0.7 * limit_px:
                self._evidence[at].append((cloud.points[cloud.views >= 3], cloud.rays[at]))
            elif residual_px > limit_px:
                if len(self.rig) - len(self._evidence) > 3:
                    self._evidence[at] = deque(maxlen=EVIDENCE)
            else:
                self._evidence.pop(at, None)
                self._usual_px[at] = min(usual_px * 1.001, residual_px)
        if self._follows and len(self.rig) > 2 and (typical := self._others_px(-1)) < math.inf:
            least, most = TOLERANCE_RANGE_PX
            self.tolerance_px = min(max(TOLERANCES * typical, least), most)

    def _others_px(self, camera: int) -> float:
        others = [
            residual
            for at, residual in enumerate(self.residuals_px.tolist())
            if at != camera and at not in self._evidence and math.isfinite(residual)
        ]
        return max(median(others), FINE_PX) if others else math.inf
