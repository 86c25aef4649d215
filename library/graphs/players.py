"""A lone dancer, and a couple."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...motion import BunrakuError, Clip, Frame, Take
from .act import Act, Place
from .body import Body
from .choosing import Choice
from .constraints import Constraint
from .falling import Fall
from .graph import Graph
from .results import Step
from .settings import Edits
from .tape import Pose
from .traffic import Traffic


class Player(Act):
    """Plays one dancer's graph forever. The same seed and controls give the same motion.

    Args:
        choice: "random" takes any edge. "weighted" favours smooth edges and the clips that
            `weights` favour. "ahead" also makes for the motion that has been played least.
        weights: By a clip's name, how much to favour it. 1 by default.
        place: Where it starts: x and z, metres, and the yaw, radians.
        live: The group that a performer takes, whose frames are given to `step`.
        fall: Is played when a constraint breaks, in place of softening it.

    Raises:
        BunrakuError: Nothing can meet the constraints, and there is no `fall` and nothing `live`.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        seed: int = 0,
        constraints: Sequence[Constraint] = (),
        choice: Choice = "ahead",
        weights: Mapping[str, float] | None = None,
        place: Place = (0.0, 0.0, 0.0),
        live: str | None = None,
        fall: Clip | Take | None = None,
    ) -> None:
        if graph.dancers > 1:
            raise BunrakuError("This graph was built from couples. Play it as a couple.")
        if live is not None and len(graph.groups) == 1:
            raise BunrakuError("A performer takes one group of several. Split the body first.")
        taken = [] if live is None else [graph.group_number(live)]
        self._fall = None if fall is None else Fall(graph, fall)
        self._fallen: tuple[int, Pose] | None = None
        super().__init__([Body(graph, choice, weights or {}, taken)], seed, constraints, place)
        self._inspired = list(self._bodies)

    def step(self, live: Frame | None = None) -> Step:
        """The next frame. `live` is the performer's newest; without one, the last pose is held."""
        return self.steps(live)[0]

    def steps(self, live: Frame | None = None) -> list[Step]:
        now, graph = self._now, self._bodies[0].graph
        if self._fallen is None:
            steps = super().steps(live)
            if self._fall is None:
                return steps
            if not any(each.name in steps[0].softened for each in self.constraints):
                self._referee.halt_where_broken(now, self._planner.end)
                return steps
            self._fallen = now, self._fall.play(self._planner, now)
        (start, (points, turns)), self._now = self._fallen, now + 1
        if now + 1 - start == len(points):
            self._fallen, self._stale = None, True
        none, pose = (None,) * len(graph.groups), (points[now - start], turns[now - start])
        return [Step(now / self.rate, none, none, none, (), True, graph.material, 0, pose)]

    def enter(self, traffic: Traffic, slots: slice, place: Place, roam: float) -> None:
        self._fallen = None
        super().enter(traffic, slots, place, roam)
        if self._fall:
            self._referee.halt_where_broken(0, self._planner.end)

    def skip(self, frames: int = 1) -> None:
        if self._fall is None:
            return super().skip(frames)
        for _ in range(frames):
            self.steps()

    def _may_break(self) -> bool:
        return self._fall is not None or super()._may_break()


class Couple(Act):
    """Two partners. The other arguments are those of `Player`.

    Args:
        graph: Alone, one that was built with `partners`: the two take each transition together.
        partner: A second graph, or the same again. Each then goes its own way, turned towards the
            other and held together by constraints such as `distance`, `facing` and `clearance`.
        live: The partner, 0 or 1, that a performer takes. Of a graph built with `partners`, the
            other then looks for what was danced with such a pose.
    """

    def __init__(
        self,
        graph: Graph,
        partner: Graph | None = None,
        *,
        seed: int = 0,
        constraints: Sequence[Constraint] = (),
        choice: Choice = "ahead",
        weights: Mapping[str, float] | None = None,
        place: Place = (0.0, 0.0, 0.0),
        live: int | None = None,
    ) -> None:
        graphs = [graph] if partner is None else [graph, partner]
        if sum(each.dancers for each in graphs) != 2:
            raise BunrakuError(
                "A couple is two dancers. Give a graph built with partners, or two of one dancer."
            )
        if graphs[0].rate != graphs[-1].rate:
            raise BunrakuError(
                f"The partners' graphs run at {graphs[0].rate:g} and {graphs[-1].rate:g} frames a "
                "second. Build both at one rate."
            )
        if live not in (None, 0, 1):
            raise BunrakuError(f"There is no partner {live}. A performer takes 0 or 1.")
        if live is not None and partner is None:
            # A high threshold leaves many ways to what the performer does next.
            loose = replace(graph.settings, threshold=1.5 * graph.groups[0].threshold)
            graphs = [
                Graph([clips], graph.source_names, loose, Edits(), {}) for clips in graph.sources
            ]
        weights, known = weights or {}, {name for each in graphs for name in each.names}
        bodies = [
            Body(
                each,
                choice,
                {name: w for name, w in weights.items() if name in each.names or name not in known},
                range(len(each.groups)) if at == live else (),
            )
            for at, each in enumerate(graphs)
        ]
        super().__init__(bodies, seed, constraints, place)
        if live is not None and partner in (None, graph):
            self._inspired = [bodies[1 - live]]

    def step(self, live: Frame | None = None) -> tuple[Step, Step]:
        """The next frame of both partners."""
        first, second = self.steps(live)
        return first, second
