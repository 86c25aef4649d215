"""From the engine's rows, which are by slot, to a record's arrays, which are by shirt."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .soccer.world import ABSENT

Spell = tuple[int, int, int]


def as_xy(places: NDArray[Any]) -> NDArray[np.float32]:
    """(..., 2) from complex places, with NaN for a player who is off the pitch."""
    places = np.where(places == ABSENT, np.complex64(complex(np.nan, np.nan)), places)
    return places[..., None].view(np.float32)


def by_column(
    values: NDArray[Any], spells: list[Spell], columns: int, start: int, blank: complex
) -> NDArray[Any]:
    """(T, columns) from `values` (T, 22), whose first row is the tick `start`.

    Each spell says from which tick a player's index has which column. They are in order of time.
    """
    arranged = np.full((len(values), columns), blank, values.dtype)
    end, column_of = len(values), np.zeros(22, int)
    ticks = sorted({max(tick - start, 0) for tick, _, _ in spells} | {end})
    for first, last in pairwise(ticks):
        for tick, index, column in spells:
            if tick - start <= first:
                column_of[index] = column
        arranged[first:last, column_of] = values[first:last]
    return arranged
