"""Eight cameras that need no hardware."""

from __future__ import annotations

import threading
import time
from collections.abc import Generator
from concurrent.futures import Executor

import numpy as np

from ...calibration import Subject, calibrate_subject
from ...calibration.cameras.camera import Rig
from ...calibration.cameras.markers.rehearsal import Rehearsal
from ...calibration.cameras.simulation import lying_l_frame, waved_wand
from ...characters.cast import demo_lesson, demo_performance
from ...motion import BunrakuError
from .eyes import Glance
from .spec import SCENES

RATE, WAVE_S = 60, 30


class SimulatedRig(Rehearsal):
    """Gives blobs in place of pictures. Its wand and L-frame are those of `simulation`.

    Attributes:
        scene: Which of SCENES is in the volume.
    """

    advice = ""

    def __init__(self, scene: str = "performer") -> None:
        super().__init__()
        self.show(scene)

    @property
    def lenses(self) -> Rig:
        """The rig before any calibration."""
        return Rig(camera.posed(np.eye(3), np.zeros(3)) for camera in self.rig)

    def subject(self) -> Subject:
        """What labels the performer's 44 markers. It takes a moment: not on the event loop."""
        return calibrate_subject([demo_lesson()], "Simulated")

    def show(self, scene: str) -> None:
        """Put one of SCENES into the volume, from its start. The wand crosses it in WAVE_S."""
        if scene not in SCENES:
            raise BunrakuError(
                f"the volume cannot show '{scene}'. Choose from {', '.join(SCENES)}."
            )
        motions = {
            "performer": lambda: demo_performance().points,
            "wand": lambda: np.r_[(across := waved_wand(RATE * WAVE_S)), across[::-1]],
            "frame": lambda: lying_l_frame(1),
            "empty": lambda: np.empty((1, 0, 3)),
        }
        self._playing, self.scene = (motions[scene](), time.monotonic()), scene

    def glances(self, stopping: threading.Event, pool: Executor) -> Generator[Glance, None, None]:
        before = time.monotonic()
        while not stopping.wait(1 / RATE - (time.monotonic() - self._playing[1]) % (1 / RATE)):
            (motion, began), now = self._playing, time.monotonic()
            frame, late = divmod((now - began) * RATE, 1)
            views = self.see(motion[int(frame) % len(motion)])
            yield Glance(time.time() - late / RATE, now - before, views)
            before = now
