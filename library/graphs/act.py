"""What a lone dancer and a couple share: a plan that is played frame by frame, and its controls."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError, Frame
from .body import Body
from .constraints import Constraint
from .judging import measured
from .live import Performer
from .naming import index_of
from .planner import Planner
from .referee import COLLISION
from .results import Step
from .steering import FREE, Aim, aim_along
from .traffic import Traffic

Place = tuple[float, float, float]  # x and z, metres, and the yaw, radians from +Z towards +X.

_REPLANNING_S = 0.25  # How often the plan follows a live performer.
_GIVING_WAY_S = 0.4  # How often it looks whether another act has asked for room.
_MOST_CONSTRAINTS = 48
_FRESH_STARTS = 3


class Act:
    """It reads no clock: each step is one frame at `rate`. Use it from one thread at a time.

    A change of its controls takes hold when the pieces under way end, in about half a second.

    Attributes:
        dancers: How many steps each frame has.
    """

    def __init__(
        self, bodies: Sequence[Body], seed: int, constraints: Sequence[Constraint], place: Place
    ) -> None:
        if seed < 0:
            raise BunrakuError(f"The seed is {seed}. Use 0 or more.")
        self.rate, self.dancers = bodies[0].graph.rate, sum(body.graph.dancers for body in bodies)
        self._bodies, self._planner, self._now = bodies, Planner(bodies, seed), 0
        self._referee = self._planner.referee
        self._performer = next((Performer(body) for body in bodies if body.live), None)
        self._inspired: list[Body] = []
        self._home, self._stale = FREE, False
        self._giving_way = max(round(_GIVING_WAY_S * self.rate), 1)
        self._constrain(constraints)
        self._start(place)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """If set while it plays, they soften where nothing can meet them."""
        return self._constraints

    @constraints.setter
    def constraints(self, constraints: Sequence[Constraint]) -> None:
        self._constrain(constraints)
        self._stale = True

    @property
    def style(self) -> str | None:
        """The style to do each move in, where there is one. By default all share any one."""
        return self._planner.style

    @style.setter
    def style(self, style: str | None) -> None:
        styles = sorted(
            {node.style for body in self._bodies for node in body.graph.groups[0].nodes}
        )
        self._planner.style = style and styles[index_of(style, styles, "style")]
        self._stale = True

    def follow(self, path: Sequence[Sequence[float]] | None) -> None:
        """Go along points (x, z), metres, and stay near the last. None sets the body free again.

        A path that ends where it starts is followed round and round.
        """
        self._planner.aim = self._home if path is None else aim_along(path)
        for body in self._bodies:
            body.places[:, 4] = 0
        self._stale = True

    def head_for(self, target: Sequence[float], within: float = 0.0) -> None:
        """Go to the point (x, z), and stay `within` so many metres of it."""
        aim = aim_along([target], within)
        self.follow(None)
        self._planner.aim = aim

    def steps(self, live: Frame | None = None) -> list[Step]:
        """The next frame of each dancer. `live` is the performer's newest, if there is one."""
        now = self._now
        softened, steps = self._advance(live), []
        for body in self._bodies:
            at, material = now % body.ring, body.graph.material
            points, turns = body.tape.assembled(
                body.rows[at : at + 1], body.places[at : at + 1], body.live
            )
            active = body.active(at)
            for dancer, span in enumerate(map(slice, material.firsts, material.firsts[1:])):
                pose = points[0, span], turns[0, span]
                steps.append(
                    Step(now / self.rate, *active, softened, False, material, dancer, pose)
                )
        return steps

    def skip(self, frames: int = 1) -> None:
        """Let frames pass unseen, as when motion at 120 Hz is shown at 60."""
        for _ in range(frames):
            self._advance(None)

    def enter(self, traffic: Traffic, slots: slice, place: Place, roam: float) -> None:
        """For `Floor`: start again at a place, keep near it, and keep clear of the others."""
        home = Aim(np.array([place[:2]], float), False, float(roam))
        if self._planner.aim is self._home:
            self._planner.aim = home
        self._referee.traffic, self._home, self._now = (traffic, slots), home, 0
        traffic.answer(slots)
        self._planner.restart(0, self._places(place))

    @property
    def ring(self) -> int:
        """For `Floor`: more frames than its plan ever has."""
        return max(body.ring for body in self._bodies)

    def _advance(self, live: Frame | None) -> tuple[str, ...]:
        """Move on by a frame, and return what the frame breaks."""
        now, planner, referee = self._now, self._planner, self._referee
        if self._performer:
            self._performer.follow(live)
            every = max(round(_REPLANNING_S * self.rate), 1)
            if now % every == 0:
                for body in self._inspired:
                    self._performer.inspire(body, every)
                self._stale = True
        if referee.traffic and (now + referee.traffic[1].start) % self._giving_way == 0:
            self._stale |= referee.traffic[0].answer(referee.traffic[1])
        if self._stale:
            planner.replan(now)
            self._stale = False
        planner.extend(now)
        if self._performer or COLLISION in referee.broken(now):  # The other may have given way.
            referee.judge(now, now + 1, last=False)
        self._now += 1
        return self._referee.broken(now)

    def _constrain(self, constraints: Sequence[Constraint]) -> None:
        if len(constraints) > _MOST_CONSTRAINTS:
            raise BunrakuError(
                f"{len(constraints)} constraints are too many. Use up to {_MOST_CONSTRAINTS}."
            )
        # Tried once, so that an unknown joint is refused before anything has changed.
        poses = [each for body in self._bodies for each in body.sample()]
        for each in constraints:
            if each.partners and self.dancers < 2:
                raise BunrakuError(
                    f"The constraint '{each.name}' is between partners. "
                    "Play a couple, or leave it out."
                )
            measured(each, poses, poses)
        self._constraints = tuple(constraints)
        self._referee.constrain(self._constraints)

    def _places(self, place: Place) -> list[Place]:
        """Partners of two graphs start face to face."""
        if len(self._bodies) == 1:
            return [place]
        (x, z, yaw), half = place, self._referee.standoff / 2
        dx, dz = half * math.sin(yaw), half * math.cos(yaw)
        return [(x - dx, z - dz, yaw), (x + dx, z + dz, yaw + math.pi)]

    def _start(self, place: Place) -> None:
        planner, broken = self._planner, {}
        for _ in range(_FRESH_STARTS):
            planner.restart(0, self._places(place))
            broken = {name for frame in range(planner.end) for name in self._referee.broken(frame)}
            if not broken or self._may_break():
                return
        if names := [each for each in self._constraints if each.name in broken]:
            raise BunrakuError(self._referee.advice(names, planner.end))

    def _may_break(self) -> bool:
        return self._performer is not None
