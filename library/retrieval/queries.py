"""The part of a query that is searched for, and how a hit keeps step with it."""

from __future__ import annotations

import statistics
from collections.abc import Sequence

import numpy as np

from ...motion.arrays import present
from .body import ANKLE, SPEEDS, TRAVEL, WRIST
from .features import NOBODY, mask_of
from .motion import Motion
from .pattern import Pattern, column_weights
from .repeats import one_repetition
from .warping import whole_path

STILL = 0.25  # Share of the way from an end's pose to the farthest one.
LEAST_MOVE_M = 0.25  # Over all joints. Less is a held pose, which is searched for as it is.
LEAD = 3  # Steps of stillness that stay.


def counted(query: Motion, features: Sequence[str]) -> int:
    """The mask of these features, or else of the groups that are seen.

    A camera at a desk sees no legs, and they must not count as standing still.
    """
    if features:
        return mask_of(features)
    seen = present(query.poses[query.words != NOBODY]).mean(axis=0) > 0.5
    arms, legs = seen[WRIST - 2 : WRIST].any(), seen[ANKLE - 2 : ANKLE].any()
    return mask_of(["upper"] if arms and not legs else ["upper"] * bool(arms) + ["lower", "whole"])


def without_still_ends(query: Motion, mask: int) -> Motion:
    """Standing before and after a move would count against takes that were cut closely."""
    seen = np.flatnonzero(query.words != NOBODY)
    rows = query.rows[seen] * np.sqrt(column_weights(mask))
    rows[:, SPEEDS:TRAVEL] = 0  # A camera's noise is mostly in the joints' speeds.
    ways = [np.linalg.norm(each - each[0], axis=1) for each in (rows, rows[::-1])]
    if min(way.max() for way in ways) < LEAST_MOVE_M:
        return query
    before, after = (max(int((way > STILL * way.max()).argmax()) - LEAD, 0) for way in ways)
    return query.steps(int(seen[before]), int(seen[-1 - after]) + 1)


def matched_part(
    query: Motion,
    hits: Sequence[Motion],
    *,
    features: Sequence[str] = (),
    tolerance: int | None = None,
) -> Motion:
    """What the best `hits` of such a search answer to: the query less its still ends, or one of
    its repetitions."""
    if not hits or tolerance is not None:
        return query
    parts = without_still_ends(query, counted(query, features)), one_repetition(query)
    usual = statistics.median(map(len, hits[:5]))
    return min(filter(None, parts), key=lambda part: abs(usual - len(part)))


def warping_path(hit: Motion, query: Motion) -> list[tuple[int, int]]:
    """Pairs of the hit's and the query's steps. Empty if the query has steps without anybody."""
    if len(pattern := Pattern.of(query)) != len(query):
        return []
    return [(a, b) for a, b in whole_path(pattern.costs(hit.rows, hit.words))[0].tolist()]
