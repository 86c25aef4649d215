"""Random numbers whose state is in the match, so that matches never disturb each other."""

from __future__ import annotations

from .compiling import Record, kernel


class Dice(Record):
    """L'Ecuyer's combined generator of 1988, whose products fit a signed 64-bit integer."""

    first: int  # From 1 to 2147483562.
    second: int  # From 1 to 2147483398.


@kernel
def uniform(dice: Dice) -> float:
    dice.first = dice.first * 40014 % 2147483563
    dice.second = dice.second * 40692 % 2147483399
    return (dice.first - dice.second) % 2147483562 / 2147483562


@kernel
def happens(dice: Dice, chance: float) -> bool:
    return uniform(dice) < chance


@kernel
def between(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * uniform(dice)


@kernel
def bell(dice: Dice) -> float:
    """Nearly normal, with mean 0 and deviation 1, but never beyond 3."""
    return 2.0 * (uniform(dice) + uniform(dice) + uniform(dice)) - 3.0
