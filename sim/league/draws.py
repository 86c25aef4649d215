"""Who meets whom. Clubs are given by id, the top seed first."""

from __future__ import annotations

from collections.abc import Sequence

from ..teams.values import Value

Pair = tuple[int, int]  # home and away


class Draw(Value):
    groups: tuple[tuple[int, ...], ...] = ()
    """A league is one group."""
    seeds: tuple[int, ...] = ()
    """All who entered the knockout."""
    bracket: tuple[int | None, ...] = ()
    """Those of its current round. Neighbours meet, and None is a bye."""


def round_robin(clubs: Sequence[int], legs: int) -> list[list[Pair]]:
    """The circle method, with venues that alternate as often as is possible (de Werra, 1981)."""
    turning = len(clubs) - 1 + len(clubs) % 2
    rounds = []
    for turn in range(turning):
        pairs = []
        if turning < len(clubs):
            pairs.append((clubs[turn], clubs[-1]) if turn % 2 else (clubs[-1], clubs[turn]))
        for step in range(1, (turning + 1) // 2):
            ahead, behind = clubs[(turn + step) % turning], clubs[(turn - step) % turning]
            pairs.append((behind, ahead) if step % 2 == 0 else (ahead, behind))
        rounds.append(pairs)
    returns = [[(away, home) for home, away in pairs] for pairs in rounds]
    return [pairs for leg in range(legs) for pairs in (returns if leg % 2 else rounds)]


def deal(clubs: Sequence[int], groups: int) -> tuple[tuple[int, ...], ...]:
    """Back and forth, so that the groups are equally strong."""
    order = [*range(groups), *reversed(range(groups))]
    return tuple(
        tuple(club for seed, club in enumerate(clubs) if order[seed % len(order)] == group)
        for group in range(groups)
    )


def bracket(seeds: Sequence[int]) -> tuple[int | None, ...]:
    """The top seeds get the byes, and meet as late as they can."""
    places = [0]
    while len(places) < len(seeds):
        places = [each for seed in places for each in (seed, 2 * len(places) - 1 - seed)]
    return tuple(seeds[seed] if seed < len(seeds) else None for seed in places)


def ties(draw: Draw) -> list[Pair]:
    """The matches of the bracket's round. The higher seed is at home."""
    pairs = zip(draw.bracket[::2], draw.bracket[1::2], strict=True)
    return [
        (one, other) if draw.seeds.index(one) < draw.seeds.index(other) else (other, one)
        for one, other in pairs
        if one and other
    ]


def next_round(draw: Draw, winners: Sequence[int]) -> Draw:
    pairs = zip(draw.bracket[::2], draw.bracket[1::2], strict=True)
    through = [other if other in winners or not one else one for one, other in pairs]
    return draw.but(bracket=tuple(through))
