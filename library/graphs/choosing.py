"""The order in which one group tries the ways on from a node."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import Literal, get_args

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats
from .graph import Graph
from .naming import index_of

Choice = Literal["random", "weighted", "ahead"]

_PLAYING_ON = 1.0  # What it is worth to need no blend. Scores are logarithms of odds.
_ROUGHNESS = 4.8  # What a blend costs for each metre a second at which it closes its distance.
_CURIOSITY, _LINGERING = 12.0, 0.3
_FORESIGHT_S, _SWEEPS, _REFRESH = 3.0, 24, 6
_STYLE = 5.0
_RECENT, _BOREDOM = 24, 1.5  # So many nodes are remembered, and cost so much to play again.
_TRIED = 0.1  # A node that was planned and taken back counts as so much of a visit.


class Chooser:
    """Attributes:
    liking: (nodes,), 0 or less: how well each node goes with a live performer.
    possible: (nodes,), those that the constraints leave a future.
    """

    def __init__(
        self, graph: Graph, group: int, choice: Choice, weights: Mapping[str, float]
    ) -> None:
        if choice not in get_args(Choice):
            raise BunrakuError(f"No choice '{choice}'. Choose from {', '.join(get_args(Choice))}.")
        own = graph.groups[group]
        self._choice, self._network, self.first = choice, own.network, own.network.first
        network, nodes = own.network, own.nodes
        self.styles = np.array([node.style for node in nodes])
        self._moves = np.array([node.move for node in nodes])
        self._styled = len(set(self.styles)) > 1
        self._worth = _clip_worths(graph, weights)[graph.material.clip_of(network.start)]
        self._ease = np.where(
            network.blended, -_ROUGHNESS * network.distance * graph.rate / graph.blend, _PLAYING_ON
        )
        frames = network.stop[network.target] - network.enter + graph.blend * network.blended
        self._fading = np.exp(-frames / graph.rate / _FORESIGHT_S)
        self._visits, self._ahead, self._age = np.zeros(len(nodes)), np.zeros(len(frames)), 0
        self._recent: deque[int] = deque(maxlen=_RECENT)
        self.liking: Floats = np.zeros(len(nodes))
        self.possible: Bools = np.ones(len(nodes), bool)

    def entered(self, node: int) -> None:
        self._visits[node] += 1
        self._recent.append(node)

    def taken_back(self, node: int) -> None:
        self._visits[node] -= 1 - _TRIED
        if self._recent:
            self._recent.pop()

    def like(self, liking: Floats) -> None:
        self.liking, self._age = liking, 0

    def order(
        self,
        node: int,
        bias: Floats | float,
        style: str | None,
        rng: np.random.Generator,
        whim: float,
    ) -> list[int]:
        """The edges out of the node, the best last. First moves are ranked, then styles in each.

        Args:
            whim: How much chance decides. 1 as a rule, and more where the best ways have failed.
        """
        edges = slice(self.first[node], self.first[node + 1])
        count = edges.stop - edges.start
        if count == 1:
            return [int(edges.start)]
        targets = self._network.target[edges]
        scores = rng.gumbel(0, whim, count) + bias + self.liking[targets]
        if self._choice != "random":
            scores += self._ease[edges] + self._worth[targets]
        if self._choice == "ahead":
            scores += self._looking_ahead(rng)[edges]
            scores -= [_BOREDOM * self._recent.count(each) for each in targets.tolist()]
        if not self._styled or style is None:
            return (edges.start + np.argsort(scores)).tolist()
        in_style = self.styles[targets] == style
        same_move = self._moves[targets] == self._moves[targets][:, None]
        by_move = np.where(same_move, scores, -np.inf).max(axis=1) + _STYLE * (
            same_move & in_style
        ).any(axis=1)
        return (edges.start + np.lexsort((scores, in_style, by_move))).tolist()

    def _looking_ahead(self, rng: np.random.Generator) -> Floats:
        """(edges,), the best that lies beyond each: what was played least, and what is liked."""
        if self._age % _REFRESH == 0:
            network, wanted = self._network, np.exp(self._worth - self._worth.max())
            share = (self._visits + 0.1) / wanted
            fresh = np.exp(-share / np.median(share[self.possible])) * self.possible
            # Without moods, the fairest tour of a sparse graph would be one loop, over and over.
            fresh *= rng.random() > _LINGERING
            gains = (_CURIOSITY * fresh + 2 * self.liking)[network.target] * (1 - self._fading)
            for _ in range(_SWEEPS if self._age == 0 else _SWEEPS // 3):
                best = np.maximum.reduceat(self._ahead, self.first[:-1])
                self._ahead = gains + self._fading * best[network.target]
        self._age += 1
        return self._ahead


def _clip_worths(graph: Graph, weights: Mapping[str, float]) -> Floats:
    """(clips,), logarithms. A mirror image goes with its clip unless it is named too."""
    worths, originals = np.zeros(len(graph.names)), len(graph.source_names)
    for at, weight in sorted(
        (index_of(name, graph.names, "clip"), w) for name, w in weights.items()
    ):
        if not 1e-6 <= weight <= 1e6:
            raise BunrakuError(f"The weight of {graph.names[at]} is {weight:g}. Use one above 0.")
        worths[at::originals] = np.log(weight)
    return worths
