"""One graph's future, as far as it is planned: a row for each group and frame, and a place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ...motion.arrays import Floats, Ints
from .choosing import Choice, Chooser
from .graph import Graph
from .judging import poses_of
from .poses import Poses
from .steering import Aim, strays, walk
from .tape import Pose

Ids = tuple[int | None, ...]

HORIZON_S = 8.0
FOREVER = 2**62
_STEERING, _HOMING = 25.0, 8.0  # What a metre astray costs in a score, without slack and with.
_STARTS = 40


class Body:
    """Its arrays are rings, in which frame t is at t % `ring`.

    Attributes:
        rows: (ring, G), and likewise the `pieces` that they belong to. -1 for a live group.
        places: (ring, 5), as `steering.walk` gives them.
        ends: For each group, the first frame that is not planned.
        nodes: For each group, the node that it is then at the end of. -1 before the start.
        live: The pose of the live groups.
    """

    def __init__(
        self, graph: Graph, choice: Choice, weights: Mapping[str, float], live: Sequence[int]
    ) -> None:
        self.graph, self.tape, groups = graph, graph.tape, range(len(graph.groups))
        self.played = [group for group in groups if group not in live]
        self.live: Pose | None = self.tape.row(0) if live else None
        longest = max(int((each.stop - each.start).max()) for each in self.tape.networks)
        self.ring = round(HORIZON_S * graph.rate) + longest + 2 * graph.blend + 2
        self.rows = np.full((self.ring, len(groups)), -1)
        self.pieces, self.places = self.rows.copy(), np.zeros((self.ring, 5))
        self.choosers = [Chooser(graph, group, choice, weights) for group in groups]
        self.ends, self.nodes = [FOREVER] * len(groups), [-1] * len(groups)
        self._plain = len(graph.material)  # Rows from here on are blends.
        self.start_liking: Floats | None = None  # (N,), how much to start at each frame.

    def restart(self, now: int, place: Sequence[float]) -> None:
        self.places[:] = (*place, 0, 0)
        for group in self.played:
            self.ends[group], self.nodes[group] = now, -1

    def options(
        self, group: int, aim: Aim, style: str | None, rng: np.random.Generator, whim: float
    ) -> list[int]:
        """The pieces that could come next, the best last, as in `Chooser.order`."""
        node, chooser, end = self.nodes[group], self.choosers[group], self.ends[group]
        if node < 0:
            return self._starts(group, rng)
        bias: Floats | float = 0.0
        if group == 0 and len(aim.path) and chooser.first[node + 1] - chooser.first[node] > 1:
            place, seed = self.places[(end - 1) % self.ring], int(rng.integers(2**31))
            targets, rate = self.tape.targets[0], self.graph.rate
            bias = -(_HOMING if aim.slack else _STEERING) * strays(
                self.tape.journeys, chooser.first, targets, node, place, aim, rate, seed
            )
        if style is None and group != self.played[0]:  # It takes up that of the first group.
            style = self.style_at(end - 1)
        return chooser.order(node, bias, style, rng, whim)

    def style_at(self, frame: int) -> str | None:
        if not self.played:
            return None
        group = self.played[0]
        piece = self.pieces[frame % self.ring, group]
        return str(self.choosers[group].styles[self.tape.targets[group][piece]])

    def append(self, group: int, piece: int, aim: Aim) -> None:
        rows, start = self.tape.piece(group, piece), self.ends[group]
        at = self.span(start, start + len(rows))
        self.rows[at, group], self.pieces[at, group] = rows, piece
        if group == 0:
            before = self.places[(start - 1) % self.ring]
            self.places[at] = walk(self.tape.strides, rows, before, aim, self.graph.rate)
        self.ends[group], self.nodes[group] = (
            start + len(rows),
            int(self.tape.targets[group][piece]),
        )
        self.choosers[group].entered(self.nodes[group])

    def take_back(self, group: int, end: int, node: int) -> None:
        self.choosers[group].taken_back(self.nodes[group])
        self.ends[group], self.nodes[group] = end, node

    def span(self, start: int, stop: int) -> slice | Ints:
        """Where these frames are in the rings."""
        first = start % self.ring
        if first + stop - start <= self.ring:
            return slice(first, first + stop - start)
        return np.arange(start, stop) % self.ring

    def poses(self, start: int, stop: int, *, on_floor: bool) -> list[Poses]:
        at = self.span(start, stop)
        return poses_of(self.tape, self.rows[at], self.places[at] if on_floor else None, self.live)

    def sample(self) -> list[Poses]:
        """Two frames of the clips."""
        return poses_of(self.tape, np.tile([[0], [1]], len(self.ends)))

    def active(self, at: int) -> tuple[Ids, Ids, Ids]:
        """Each group's node, edge and frame, as `Step` has them."""
        nodes: list[int | None] = [None] * len(self.ends)
        edges, frames = nodes.copy(), nodes.copy()
        rows, pieces = self.rows[at].tolist(), self.pieces[at].tolist()
        for group in self.played:
            own, piece = self.graph.groups[group], pieces[group]
            frames[group] = self.tape.frames.item(group, rows[group])
            if piece >= len(own.edges):
                nodes[group] = own.nodes[piece - len(own.edges)].id
            else:
                nodes[group] = own.edges[piece].target
                edges[group] = own.edges[piece].id if rows[group] >= self._plain else None
        return tuple(nodes), tuple(edges), tuple(frames)

    def place_by(self, frame: int) -> Floats:
        """(5,), at that frame, or at the last one that is planned."""
        return self.places[min(frame, self.ends[0] - 1) % self.ring]

    def _starts(self, group: int, rng: np.random.Generator) -> list[int]:
        """Whole nodes. Other groups start near the frame at which the first does."""
        network, first = self.tape.networks[group], self.played[0]
        scores = rng.random(len(network.start)) + self.choosers[group].possible
        if group != first:
            frame = self.rows[self.ends[group] % self.ring, first]
            scores = -np.abs(network.start - frame)
        elif self.start_liking is not None:
            scores = self.start_liking[network.start]
        return (len(network.source) + np.argsort(scores)[-_STARTS:]).tolist()
