"""One repetition out of a query that does the same move several times."""

from __future__ import annotations

import numpy as np

from .body import ANKLE, RATE, SPEEDS, WRIST
from .features import NOBODY
from .likeness import likeness
from .motion import Motion
from .pattern import Pattern

SHORTEST_QUERY_S, SHORTEST_MOVE_S = 4.0, 0.8
AT_REST, AWAY = 0.3, 0.6  # Shares of the way from the resting pose to the farthest one.
ALIKE = 0.6
MARGIN = 2  # Steps.


def one_repetition(query: Motion) -> Motion | None:
    """The most typical trip from rest and back, if the query is made of trips that are alike."""
    if len(query) < SHORTEST_QUERY_S * RATE or (query.words == NOBODY).any():
        return None
    heights = query.rows[:, 1:SPEEDS:3]
    rest = heights[:, [WRIST, WRIST + 1, ANKLE, ANKLE + 1]].sum(axis=1).argmin()  # All hangs down.
    way = np.linalg.norm(query.rows[:, :SPEEDS] - query.rows[rest, :SPEEDS], axis=1)
    edges = np.flatnonzero(np.diff(way > AT_REST * way.max(), prepend=False, append=False))
    trips = [(a, b) for a, b in edges.reshape(-1, 2) if way[a:b].max() > AWAY * way.max()]
    trips = [(a, b) for a, b in trips if b - a >= SHORTEST_MOVE_S * RATE]
    if len(trips) < 2:
        return None
    firsts, lasts = np.clip(np.add(trips, [-MARGIN, MARGIN]), 0, len(query)).T.copy()
    moves = [query.steps(first, last) for first, last in zip(firsts, lasts, strict=True)]
    steps, scores = np.arange(len(query)), []
    for pattern in map(Pattern.of, moves):
        costs = pattern.costs(query.rows, query.words)
        scores.append(likeness(pattern, costs, query.rows, steps, firsts, lasts))
    best = int(np.sum(scores, axis=1).argmax())
    return moves[best] if scores[best].min() >= ALIKE else None
