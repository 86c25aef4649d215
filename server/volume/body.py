"""Cameras that see a person, as a source of body landmarks."""

from __future__ import annotations

import logging
import math
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import compress, cycle, repeat

import numpy as np

from ...calibration.cameras.camera import Rig
from ...calibration.cameras.markerless.fusing import fuse
from ...calibration.cameras.markerless.standing import Standing
from ...calibration.cameras.markerless.view import BodyView
from ...calibration.cameras.rig_files.reading import has_floor
from ...capture.tracking.names import BODY, layout
from ...capture.tracking.tracker import USUAL_STEP_S
from ...capture.tracking.video_file import HIGHEST_RATE
from ...capture.tracking.window import Picture
from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats
from .eyes import Glance
from .watching import Cameras

SHORT_S = 20.0  # Videos this short are tracked once, picture by picture, and then remembered.
BUMPED_S = 1.0

log = logging.getLogger(__name__)


class BodyCameras(Cameras):
    """Attributes:
    bumped: The cameras that have long not shown the body that the others do. Landmarks are too
        rough to recover them by.
    """

    bumped: tuple[str, ...] = ()

    def _frames(self, glances: Iterator[Glance], pool: Executor) -> Iterator[Frame]:
        while not self._worker.stopping.is_set():
            if self.calibrated:
                yield from self._follow(self._rig, glances, pool)
            else:
                next(glances, None)

    def _follow(self, rig: Rig, glances: Iterator[Glance], pool: Executor) -> Iterator[Frame]:
        """Until the rig is replaced."""
        floor, body, expected = has_floor(rig), layout(("body",)), None
        standing, rows = None if floor else Standing(), [self.names.index(n) for n in rig.names]
        seen: deque[tuple[float, Frame]] = deque(maxlen=round(SHORT_S * HIGHEST_RATE))
        rejected_s = np.zeros(len(rig))
        with ExitStack() as stack:
            views = [
                stack.enter_context(closing(BodyView(c, floor=floor, downloading=self._fetching)))
                for c in rig
            ]
            for glance in glances:
                if rig is not self._rig:
                    return
                if not glance.dt:
                    if glance.again and seen and not seen[0][0]:  # A whole round is known.
                        break
                    seen.clear()
                pictures = [glance.views[row] for row in rows]
                guide = repeat(expected if glance.dt else None)
                looks = pool.map(_look, views, pictures, repeat(glance.dt), guide)
                fused = fuse(rig, np.array(list(looks)))
                expected = points = fused.points
                residuals = zip(rig.names, fused.residuals_px.tolist(), strict=True)
                self.residuals_px = {name: px for name, px in residuals if math.isfinite(px)}
                rejected_s = (rejected_s + glance.dt) * fused.rejected
                self._name(tuple(compress(rig.names, rejected_s > BUMPED_S)))
                points = standing.step(points) if standing else points
                frame = Frame(
                    glance.t, points, body.names, confidence=fused.confidence, links=body.links
                )
                seen.append((glance.dt, frame))
                yield frame
        due = time.monotonic()
        for dt, frame in cycle(seen):
            due = max(due + (dt or USUAL_STEP_S), time.monotonic() - USUAL_STEP_S)
            if self._worker.stopping.wait(due - time.monotonic()) or rig is not self._rig:
                return
            yield replace(frame, t=time.time())

    def _name(self, bumped: tuple[str, ...]) -> None:
        for name in set(bumped) - set(self.bumped):
            log.warning("The camera '%s' disagrees with the others. It may have been moved.", name)
        self.bumped = bumped

    def _fetching(self, share: float) -> None:
        if self._worker.stopping.is_set():
            raise BunrakuError("The cameras have stopped.")
        self._problem = f"Downloading the tracking models, just this once: {share:.0%}."


def _look(view: BodyView, picture: Picture | None, dt: float, expected: Floats | None) -> Floats:
    if picture is None:
        return np.full((len(BODY), 3), np.nan)
    if not dt:
        view.cut()
    return view.look(picture, dt or USUAL_STEP_S, expected)
