"""PLAYERS.csv: a season's totals, a row for each player and club, under FBref's column names."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...capture.formats.job import Job, quoted
from ...capture.formats.numbers import decimal_mark, parse_number
from ...capture.text import read_text
from .values import LONGEST_NAME, tidy

MAX_BYTES = 50_000_000
_NEEDED = ("Player", "Squad", "Pos", "Min")
_SYNONYMS = {"team": "squad", "club": "squad", "position": "pos", "minutes": "min"}
_SYNONYMS["lf_to"] = "lf_tot"  # as the paper's formula spells it
_HEADER_ROWS = 20
_LARGEST = 1e6


@dataclass(frozen=True)
class Season:
    """N rows. `numbers` has the asked columns that the file has, (N,), NaN in empty cells."""

    lines: list[int]
    names: list[str]
    clubs: list[str]
    positions: list[str]
    numbers: dict[str, NDArray[np.float64]]


def read_statistics(path: Path, wanted: Collection[str]) -> Season:
    job = Job(path)
    heading, rows = _table(read_text(path, MAX_BYTES), job)
    names, clubs, positions = (
        [_text(job, line, name, row[heading.index(name.lower())]) for line, row in rows.items()]
        for name in _NEEDED[:3]
    )
    seen: dict[tuple[str, str], int] = {}
    for line, name, club in zip(rows, names, clubs, strict=True):
        if (first := seen.setdefault((name, club), line)) != line:
            raise job.error(
                f"lines {first} and {line} are both {quoted(name)} of {quoted(club)}. "
                "Remove one, or tell the two apart by name."
            )
    places = {name: heading.index(name.lower()) for name in wanted if name.lower() in heading}
    mark = decimal_mark(" ".join(row[at] for row in rows.values() for at in places.values()))
    numbers = {
        name: np.array([_number(job, line, name, row[at], mark) for line, row in rows.items()])
        for name, at in sorted(places.items())
    }
    return Season(list(rows), names, clubs, positions, numbers)


def _table(text: str, job: Job) -> tuple[list[str], dict[int, list[str]]]:
    """The column names in lower case, and the rows below them by line number."""
    delimiter = _delimiter(text, job)
    rows = _rows(text, delimiter, job)
    heading = next((keys for _, row in rows if not _lacking(keys := _keys(row))), [])
    width = max((at + 1 for at, key in enumerate(heading) if key), default=0)
    table = {}
    for line, row in rows:
        filled = sum(bool(cell.strip()) for cell in row)
        if filled == 0 or not _lacking(_keys(row[: len(heading)])):  # FBref repeats its heading.
            continue
        if filled == 1 and len(row[0].strip()) > 0:
            job.warn(f"line {line} is no player, and was left out.")
        elif len(row) < width or any(cell.strip() for cell in row[len(heading) :]):
            raise job.error(
                f"line {line} has {len(row)} cells under {width} column names. "
                "Correct that line, or export the file again."
            )
        else:
            table[line] = row
    if not table:
        raise job.error("it has column names but no players. Export it again.")
    return heading, table


def _delimiter(text: str, job: Job) -> str:
    top = [line[: csv.field_size_limit()] for line in text.split("\n", _HEADER_ROWS)[:-1] or [text]]
    lacking, delimiter = min(
        (
            (_lacking(_keys(next(csv.reader([line], delimiter=each, skipinitialspace=True)))), each)
            for line in top
            for each in ",;\t|"
        ),
        key=lambda found: len(found[0]),
    )
    if lacking:
        raise job.error(
            f"it has no column {' or '.join(lacking)}. A season's statistics need a row of column "
            f"names with {', '.join(_NEEDED)}, as FBref has them."
        )
    return delimiter


def _rows(text: str, delimiter: str, job: Job) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error:
        raise job.error(f"a quote before line {reader.line_num} never ends. Close it.") from None


def _keys(row: list[str]) -> list[str]:
    return [_SYNONYMS.get(key := cell.strip().lower(), key) for cell in row]


def _lacking(keys: list[str]) -> list[str]:
    return [name for name in _NEEDED if name.lower() not in keys]


def _text(job: Job, line: int, column: str, cell: str) -> str:
    text = tidy(cell)
    if not 0 < len(text) <= LONGEST_NAME:
        raise job.error(
            f"line {line}, column {column} has {quoted(cell)}. "
            f"Give it 1 to {LONGEST_NAME} characters, or remove the line."
        )
    return text


def _number(job: Job, line: int, column: str, cell: str, mark: str | None) -> float:
    if column == "Age":
        cell = re.sub(r"(?<=\d)-\d+$", "", cell.strip())  # FBref's years-days
    try:
        number = parse_number(cell, mark)
    except ValueError:
        number = -1.0
    is_count = "x" not in column and column != "Age"  # Expected goals and assists have fractions.
    if math.isnan(number) or (0 <= number < _LARGEST and (number % 1 == 0 or not is_count)):
        return number
    raise job.error(
        f"line {line}, column {column} has {quoted(cell)} where a "
        f"{'whole ' * is_count}number from 0 up belongs. Correct it, or leave it empty."
    )
