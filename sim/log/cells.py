"""Millions of numbers as CSV, by looking each one's text up instead of formatting it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...capture.files import atomic_output

Cells = NDArray[np.uint8]  # (rows, bytes): cells that each end in a comma, padded with zero bytes


def cells(values: NDArray[Any], decimals: int = 0, missing: str = "") -> Cells:
    """`values` is (rows, ...). NaN becomes `missing`."""
    steps = np.rint(values.reshape(len(values), -1) * 10.0**decimals)
    absent = np.isnan(steps)
    steps[absent] = 0
    whole = steps.astype(np.int64)
    low, high = int(whole.min()), int(whole.max())
    if high - low < whole.size:
        distinct, index = np.arange(low, high + 1), whole - low
    else:
        distinct, index = whole.ravel(), np.arange(whole.size).reshape(whole.shape)
    index[absent] = len(distinct)
    spell = f"%.{decimals}f,"
    texts = [spell % number for number in (distinct / 10**decimals).tolist()]
    return np.array([*texts, f"{missing},"], np.bytes_).take(index).view(np.uint8)


def write_cells(path: Path, headings: Iterable[Sequence[str]], blocks: Sequence[Cells]) -> None:
    ends = np.full((len(blocks[0]), 1), ord("\n"), np.uint8)
    table = np.concatenate([*blocks, ends], axis=1)
    # The last comma of each row is dropped: it is the last byte of its block that is not padding.
    last_comma = (blocks[-1][:, ::-1] != 0).argmax(axis=1)
    table[np.arange(len(table)), -2 - last_comma] = 0
    with atomic_output(path) as partial, partial.open("wb") as file:
        file.write(_lines(headings))
        file.write(table.tobytes().translate(None, b"\0"))


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """For short tables of numbers and of our own words, which need no quotes."""
    with atomic_output(path) as partial:
        partial.write_bytes(_lines(rows))


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode("ascii")
