"""A graph that plays in real time, for whoever asks for its newest frame."""

from __future__ import annotations

import math
import threading
import time

from ...library import graphs
from ...motion import BunrakuError, Frame
from ..messages.graphs import GraphPlay
from ..show import Show

PARTNERS = ("leader", "follower")
ROAM_M = 2.0  # How far a lone act with nowhere to go may stray.
ARRIVED_M = 0.3
LONGEST_LEAP_S = 0.1  # After a longer wait the dance is late, rather than jump.
STEERABLE = {"twist", "balance", "path", "performer"}


class Dance:
    """Safe to use from several threads.

    Args:
        strict: Refuse limits that nothing can meet, rather than soften them.

    Attributes:
        collisions: How often two acts have begun to touch.
        unheard: Why the live performer is not followed, or empty.
    """

    def __init__(self, graph: graphs.Graph, play: GraphPlay, show: Show, *, strict: bool) -> None:
        self.graph, self.play, self._show = graph, play, show
        limits = [self._limits(play, number) for number in range(play.acts)]
        self._acts = [self._act(at, own if strict else []) for at, own in enumerate(limits)]
        for act, own in zip(self._acts, limits, strict=True):
            act.constraints, act.style = own, play.style
        self._floor = graphs.Floor(self._acts) if play.acts > 1 else None
        self._lock, self._clock = threading.Lock(), -math.inf
        self._steps: list[graphs.Step] = []
        self.collisions, self.unheard, self._touching = 0, "", False
        self._lead(play)

    def steer(self, play: GraphPlay) -> bool:
        """Carry on under other limits or along another path. False if it takes a new dance."""
        if play.model_dump(exclude=STEERABLE) != self.play.model_dump(exclude=STEERABLE):
            return False
        with self._lock:
            if (play.twist, play.balance) != (self.play.twist, self.play.balance):
                for number, act in enumerate(self._acts):
                    act.constraints = self._limits(play, number)
            if play.path != self.play.path:
                self._lead(play)
            self.play = play
        return True

    def now(self) -> list[graphs.Step]:
        """Every dancer's present frame: the same list until the next one is due."""
        with self._lock:
            now, rate = time.monotonic(), self.graph.rate
            self._clock = max(self._clock, now - max(LONGEST_LEAP_S, 2 / rate))
            # Rounded, or a caller at the graph's own rate would get none and two by turns.
            if (due := round((now - self._clock) * rate)) > 0:
                self._clock += due / rate
                self._steps = self._advance(due)
                touching = any("collision" in step.softened for step in self._steps)
                self.collisions += touching and not self._touching
                self._touching = touching
            return self._steps

    def _advance(self, frames: int) -> list[graphs.Step]:
        (self._floor or self._acts[0]).skip(frames - 1)
        live = self._live_frame()
        if self._floor:
            return self._floor.steps({0: live} if live else None)
        return self._acts[0].steps(live)

    def _live_frame(self) -> Frame | None:
        if self.play.live is None:
            return None
        performer, frame = self._show.performers.get(self.play.performer), None
        if performer is None:
            self.unheard = f"No performer has the id {self.play.performer}. Choose another."
        elif getattr(performer.heard, "dance", None) is self:
            self.unheard = f"{performer.name} is this graph. Choose another performer."
        else:
            frame = performer.runner.pipeline.body
            self.unheard = "" if frame else f"{performer.name} is not in view. See the Stage."
        return frame

    def _act(self, number: int, limits: list[graphs.Constraint]) -> graphs.Player | graphs.Couple:
        graph, play = self.graph, self.play
        seed, live = play.seed * play.acts + number, None if number else play.live
        if graph.dancers == 1 and not play.couple:
            return graphs.Player(
                graph, seed=seed, constraints=limits, choice=play.choice, live=live
            )
        if live not in (None, *PARTNERS):
            raise BunrakuError(f"A couple has no '{live}'. Take the leader or the follower.")
        return graphs.Couple(
            graph,
            graph if graph.dancers == 1 else None,
            seed=seed,
            constraints=limits,
            choice=play.choice,
            live=None if live is None else PARTNERS.index(live),
        )

    def _limits(self, play: GraphPlay, act: int) -> list[graphs.Constraint]:
        limits = [] if play.twist is None else [graphs.twist(math.radians(play.twist))]
        limits += [] if play.balance is None else [graphs.balance(play.balance)]
        # Partners who take each transition together need nothing to hold them.
        led = act == 0 and self.play.live is not None
        if self.play.couple if self.graph.dancers == 1 else led:
            limits += [graphs.distance(0.5, 2.0), graphs.clearance()]
        return limits

    def _lead(self, play: GraphPlay) -> None:
        lead = self._acts[0]
        if len(play.path) == 1:
            lead.head_for(play.path[0], ARRIVED_M)
        elif play.path or self._floor:
            lead.follow(play.path or None)
        else:
            lead.head_for((0, 0), ROAM_M)
