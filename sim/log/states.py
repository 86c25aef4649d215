"""The columns of what seldom changes, such as intentions, and of the words that stand for it."""

from __future__ import annotations

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ...motion import BunrakuError
from .container import Columns, Header, Integers

States = NDArray[np.uint8]


def encode_runs(name: str, states: States | NDArray[np.bool_]) -> Columns:
    """Runs of equal values in (T, ...), one whole channel after another."""
    flat = states.reshape(len(states), -1).T.ravel()
    starts = np.concatenate([[0], np.flatnonzero(flat[1:] != flat[:-1]) + 1])
    return {
        f"{name}.length": np.diff(starts, append=len(flat)),
        f"{name}.value": flat[starts].astype(np.int64),
    }


def decode_runs(name: str, columns: Columns, shape: tuple[int, ...]) -> States:
    lengths = columns[f"{name}.length"]
    if lengths.sum() != np.prod(shape):
        raise ValueError("the runs do not fill the match")
    flat = np.repeat(columns[f"{name}.value"].astype(np.uint8), lengths)
    return np.ascontiguousarray(flat.reshape(-1, shape[0]).T).reshape(shape)


def words_of(kind: type[IntEnum]) -> list[str]:
    """The word for each number; blank where no member has it."""
    named = {int(member): member.name.lower() for member in kind}
    return [named.get(number, "") for number in range(max(named) + 1)]


def renumber(stored: Integers, name: str, header: Header, kind: type[IntEnum]) -> Integers:
    """From the numbers that a file's own words have, to those that `kind` has today."""
    words = header["words"][name]
    today = np.zeros(len(words), np.int64)
    for number in np.unique(stored).tolist():
        if number < 0 or not words[number]:
            raise ValueError("a number has no word")
        if (member := kind.__members__.get(words[number].upper())) is None:
            raise BunrakuError(
                f"this Bunraku does not know {words[number]!r} in {name}. Upgrade Bunraku."
            )
        today[number] = member
    return today[stored]


def decode_intentions(
    name: str, header: Header, columns: Columns, kind: type[IntEnum], shape: tuple[int, ...]
) -> States:
    values = renumber(columns[f"{name}.value"], name, header, kind)
    return decode_runs(name, columns | {f"{name}.value": values}, shape)
