"""A take, played as a marker system would send it."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Iterator

import numpy as np

from ...motion import BunrakuError, Frame, PointKind, Take
from ...motion.arrays import present
from ...motion.timing import frame_times
from ..protocols.cloud import MOST_POINTS
from ..protocols.conversation import Shot
from ..protocols.natnet import NatNetServer
from ..protocols.qtm import QtmServer
from ..protocols.vicon import ViconServer
from .address import Address
from .stand_in import StandIn, TcpStandIn, UdpStandIn
from .worker import Worker

CATCH_UP_S = 1.0  # After a longer hold-up, such as a laptop's sleep, it goes on from where it was.


class Rehearsal:
    """Loops a take in real time. Unlike `Playback` it leaves out no frame when it is late.

    Attributes:
        names: Those of the labeled points. A take's `*N` points are sent as unlabeled.
        most_points: How many a frame can hold.
    """

    def __init__(self, take: Take, *, unlabeled: bool = False, seed: int = 0) -> None:
        """`unlabeled` drops every name, and shuffles each frame."""
        every = range(len(take.names))
        strays = [at for at in every if take.kind(at) is PointKind.MARKER and take.is_unlabeled(at)]
        kept = {*take.markers().names}
        named = sorted({at for at in every if take.names[at] in kept} - {*strays})
        self._take, self._seed, self._shuffled = take, seed, unlabeled
        self._named, self._strays = ([], named + strays) if unlabeled else (named, strays)
        self.names = tuple(take.names[at] for at in self._named)
        seen = present(take.points)[:, self._strays].sum(axis=1)
        self.most_points = len(self.names) + int(seen.max(initial=0))
        if not self.most_points or not len(take):
            raise BunrakuError(
                "it holds no points to send. Name a file with markers or a skeleton."
            )
        self._worker = Worker()

    def shots(self) -> Iterator[Shot]:
        """Without end. Numbers and times keep rising through the loops."""
        take, random, number = self._take, np.random.default_rng(self._seed), -1
        times = frame_times(take)
        length_s = float(times[-1]) + 1 / take.rate
        for loop in itertools.count():
            for points, time_s in zip(take.points, times, strict=True):
                seconds = loop * length_s + float(time_s)
                number = max(number + 1, round(seconds * take.rate))
                strays = points[self._strays]
                strays = strays[present(strays)]
                if self._shuffled:
                    random.shuffle(strays)
                yield Shot(number, seconds, points[self._named], strays)

    def as_frame(self, shot: Shot, t: float) -> Frame:
        """With names, every frame has the same ones."""
        if not self.names:
            return Frame(t, shot.unlabeled)
        unused = self.most_points - len(self.names) - len(shot.unlabeled)
        points = np.concatenate([shot.labeled, shot.unlabeled, np.full((unused, 3), np.nan)])
        stars = (f"*{place}" for place in range(self.most_points - len(self.names)))
        return Frame(t, points, (*self.names, *stars))

    def stand_in(self, protocol: str, address: Address) -> StandIn:
        """A server of `vicon`, `natnet` or `qtm` for these shots."""
        names, rate = self.names, self._take.rate
        if self.most_points > MOST_POINTS:
            raise BunrakuError(f"a stream holds {MOST_POINTS:,} points, not {self.most_points:,}.")
        if protocol == "natnet":
            NatNetServer(names, address.port).check(self.most_points)
            return UdpStandIn(address, lambda: NatNetServer(names, address.port))
        server = {"vicon": ViconServer, "qtm": QtmServer}[protocol]
        return TcpStandIn(address, lambda: server(names, rate))

    def start(self, show: Callable[[Shot, float], None]) -> None:
        """`show` is called on a thread with each shot, and the Unix time when it is due."""
        self._worker.start(lambda: self._play(show))

    def stop(self) -> None:
        self._worker.stop()

    def _play(self, show: Callable[[Shot, float], None]) -> None:
        began, began_unix = time.monotonic(), time.time()
        for shot in self.shots():
            wait_s = began + shot.seconds - time.monotonic()
            if wait_s < -CATCH_UP_S:
                began, began_unix = time.monotonic() - shot.seconds, time.time() - shot.seconds
            if self._worker.stopping.wait(max(wait_s, 0)):
                return
            show(shot, began_unix + shot.seconds)
