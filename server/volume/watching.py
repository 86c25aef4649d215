"""What the marker cameras and the body cameras have in common."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing

from ...calibration.cameras.camera import Rig
from ...calibration.cameras.triangulation import is_posed
from ...capture.sources.source import Deliver
from ...capture.sources.worker import Worker
from ...motion import BunrakuError, Frame
from .eyes import Eyes, Glance

RETRY_S = 3.0
BEHIND = "The cameras are falling behind. Close other programs, or use fewer cameras."

log = logging.getLogger(__name__)


class Cameras:
    """A source of what several cameras see. Its methods may be called from any thread.

    Attributes:
        names: Of the cameras that give pictures.
        residuals_px: By name, how far each camera is from the points lately, where that is known.
    """

    def __init__(self, rig: Rig, eyes: Eyes, label: str) -> None:
        self.label, self.names, self._eyes = label, rig.names, eyes
        self.residuals_px: dict[str, float] = {}
        self._problem, self._waiting = "", "The cameras are starting."
        self._worker = Worker()
        self.rig = rig

    @property
    def rig(self) -> Rig:
        """Those of `names` that are in use. A new one takes effect on the next pictures."""
        return self._rig

    @rig.setter
    def rig(self, rig: Rig) -> None:
        shared = [name for name in self.names if name in rig.names]
        if len(shared) < 2:
            raise BunrakuError(f"this rig lacks the cameras {', '.join(self.names)}. Use theirs.")
        self._rig, self.residuals_px = rig.select(shared), {}

    @property
    def calibrated(self) -> bool:
        """False while the rig has only lenses. No frames are delivered until it has poses."""
        return is_posed(self._rig)

    @property
    def problem(self) -> str:
        """Why pictures are missing, or empty."""
        return self._problem or self._eyes.advice

    @property
    def advice(self) -> str:
        waiting = self._waiting if self.calibrated else "Calibrate the cameras first."
        return self.problem or waiting

    def start(self, deliver: Deliver) -> None:
        self._worker.start(lambda: self._run(deliver))

    def stop(self) -> None:
        self._worker.stop()

    def _frames(self, glances: Iterator[Glance], pool: Executor) -> Iterator[Frame]:
        raise NotImplementedError

    def _run(self, deliver: Deliver) -> None:
        stopping = self._worker.stopping
        with ThreadPoolExecutor(len(self.names)) as pool:
            while not stopping.is_set():
                try:
                    with closing(self._eyes.glances(stopping, pool)) as glances:
                        for frame in self._frames(glances, pool):
                            self._problem, self._waiting = "", BEHIND
                            deliver(frame)
                except BunrakuError as error:
                    self._problem = str(error)
                except Exception as error:  # The show goes on.
                    if not self._problem:
                        log.exception("The cameras' pictures could not be used")
                    self._problem = f"The pictures could not be used ({error}). Trying again."
                stopping.wait(RETRY_S)
