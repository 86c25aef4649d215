"""Cameras that see bright markers, as a source of unlabeled points."""

from __future__ import annotations

import contextlib
import logging
import math
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor

import numpy as np

from ...calibration.cameras.camera import Camera, Rig
from ...calibration.cameras.markers.blobs import THRESHOLD, Mask, find_blobs
from ...calibration.cameras.markers.offline import padded
from ...calibration.cameras.markers.tracker import MarkerTracker, Recovery
from ...calibration.cameras.rig_files.footage import framings
from ...calibration.cameras.sightings import Sightings
from ...calibration.cameras.verdict.coverage import coverage_grid
from ...capture.tracking.window import Picture
from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats, Ints
from .eyes import Eyes, Glance
from .simulated import SimulatedRig
from .watching import Cameras

MOST_COLLECTED = 20_000  # Frames. After these, each new one replaces the oldest.
_NO_BLOBS = np.empty((0, 2))

log = logging.getLogger(__name__)


class MarkerCameras(Cameras):
    """Attributes:
    blobs: By name, each camera's newest pixels (K, 2), without those that are masked.
    masks: By name. Empty the dictionary to unmask.
    coverage: By name, the `coverage_grid` of what has been collected.
    threshold: A marker's least brightness, of 255.
    simulation: What stands in front of the cameras, if they are simulated.
    recovers_by_itself: If not, a bumped camera stays out until `recover` is called.
    last_recovery: What was last found of a bumped camera.
    """

    def __init__(self, rig: Rig, eyes: Eyes, label: str, tolerance_px: float | None = None) -> None:
        self._lenses, self._tolerance_px = rig, tolerance_px
        self._changing, self._recovering = threading.Lock(), threading.Lock()
        super().__init__(rig, eyes, label)
        self.blobs = dict.fromkeys(self.names, _NO_BLOBS)
        self.masks: dict[str, Mask] = {}
        self.threshold = THRESHOLD
        self.simulation = eyes if isinstance(eyes, SimulatedRig) else None
        self.recovers_by_itself = True
        self.last_recovery: Recovery | None = None
        self._mask_s, self._standing = 0.0, []
        self._collected: deque[Floats] = deque(maxlen=MOST_COLLECTED)
        self.coverage = self._no_coverage()
        self.collecting = False
        self._tracker = MarkerTracker(self._rig, tolerance_px)
        self._tracker.step(0, list(self.blobs.values()))  # This compiles the kernels.

    @property
    def bumped(self) -> tuple[str, ...]:
        """The cameras that no longer fit the others, and are left out."""
        tracker = self._tracker
        return tracker.bumped if tracker.rig is self._rig else ()

    @property
    def masking(self) -> bool:
        return self._mask_s > 0

    def mask(self, seconds: float = 1.0) -> None:
        """Mask what stands in the pictures for the next `seconds`. Clear the volume first."""
        self._standing, self._mask_s = [], seconds

    def collect(self) -> None:
        """Keep all blobs from now on, in place of any kept before, until `collecting` is unset."""
        self._collected, self.coverage = deque(maxlen=MOST_COLLECTED), self._no_coverage()
        self.collecting = True

    def collected(self, since: int = 0) -> Sightings:
        """The unlabeled blobs so far, from frame `since` on. Frames count from `collect`."""
        frames = list(self._collected)[since:]
        pixels = np.empty((0, len(self.names), 0, 2))
        if frames:
            flat = padded([view for frame in frames for view in frame])
            pixels = flat.reshape(len(frames), len(self.names), *flat.shape[1:])
        return Sightings.from_dense(pixels, self.names, frames=since + np.arange(len(frames)))

    def recover(self, name: str) -> Recovery:
        """Find a bumped camera's pose, and use it. That takes a moment: not on the event loop.

        Raises:
            BunrakuError: It is not bumped, or it has not yet seen enough markers since.
        """
        with self._recovering:
            tracker = self._tracker
            recovery = self.last_recovery = tracker.recover(name)
            with self._changing:
                if tracker.rig is self._rig:
                    tracker.adopt(recovery.camera)
                    self._rig = tracker.rig
        log.warning("The %s The rig's file is unchanged.", recovery)
        return recovery

    def _frames(self, glances: Iterator[Glance], pool: Executor) -> Iterator[Frame]:
        for glance in glances:
            found = (
                glance.views if self.simulation else pool.map(self._find, self.names, glance.views)
            )
            blobs = self._sift(dict(zip(self.names, found, strict=True)), glance.dt)
            self._problem = ""
            if self.calibrated:
                yield Frame(glance.t, self._match(glance.t, blobs))

    def _lens(self, name: str) -> Camera:
        rig = self._rig
        return rig[name] if name in rig.names else self._lenses[name]

    def _no_coverage(self) -> dict[str, Ints]:
        return {name: coverage_grid(self._lens(name), _NO_BLOBS) for name in self.names}

    def _find(self, name: str, picture: Picture | None) -> Floats:
        if picture is None:
            return _NO_BLOBS
        framing, _ = framings(self._lens(name), (picture.shape[1], picture.shape[0]))
        if framing.turns:
            raise BunrakuError(
                f"The pictures of camera '{name}' lie on their side. Turn them as they were when "
                "it was calibrated, or use bunraku triangulate, which does."
            )
        return framing.to_camera(find_blobs(picture, self.threshold))

    def _sift(self, found: dict[str, Floats], dt: float) -> dict[str, Floats]:
        if self.masking:
            self._standing.append(found)
            if self._mask_s <= dt:
                seen = {name: [each[name] for each in self._standing] for name in self.names}
                self.masks = {name: Mask.of_standing(pictures) for name, pictures in seen.items()}
            self._mask_s -= dt
        masks = dict(self.masks)
        blobs = {name: masks[name].apply(k) if name in masks else k for name, k in found.items()}
        if self.collecting:
            self._collected.append(padded(list(blobs.values())))
            for name in (name for name in self.names if len(blobs[name]) >= 2):
                self.coverage[name] += coverage_grid(self._lens(name), blobs[name])
        self.blobs = blobs
        return blobs

    def _match(self, t: float, blobs: dict[str, Floats]) -> Floats:
        with self._changing:
            if self._tracker.rig is not (rig := self._rig):
                self._tracker = MarkerTracker(rig, self._tolerance_px)
            tracker, were_bumped = self._tracker, self._tracker.bumped
            points = tracker.step(t, [blobs[name] for name in rig.names])
        residuals = zip(rig.names, tracker.residuals_px.tolist(), strict=True)
        self.residuals_px = {name: px for name, px in residuals if math.isfinite(px)}
        for name in set(tracker.bumped) - set(were_bumped):
            log.warning("The camera '%s' seems to have been bumped, and is left out.", name)
        if self.recovers_by_itself and tracker.recoverable and not self._recovering.locked():
            threading.Thread(target=self._try, args=tracker.recoverable[:1], daemon=True).start()
        return points

    def _try(self, name: str) -> None:
        with contextlib.suppress(BunrakuError):  # It is tried again with what is seen next.
            self.recover(name)
