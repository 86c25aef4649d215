"""Image points as CSV, with the header `frame,camera,point,x,y`."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ...capture.formats.job import Job, quoted
from ...capture.formats.numbers import decimal_mark, parse_number
from ...capture.formats.table import HEADER_ROWS, Table
from ...capture.text import read_text
from ...motion.arrays import Floats, Ints
from .sightings import UNLABELED, Sightings

COLUMNS = ("frame", "camera", "point", "x", "y")
MAX_BYTES = 500_000_000
_FORMULA = ("=", "+", "-", "@")  # A spreadsheet runs such a cell, unless a quote comes first.


def read_sightings(path: Path) -> Sightings:
    """Columns may come in any order, among others. A row without x or y is a point not seen."""
    job = Job(path)
    table = Table(read_text(path, MAX_BYTES), job)
    for header in range(min(HEADER_ROWS, len(table))):
        titles = [cell.lower() for cell in table.cells(header)]
        if set(COLUMNS) <= set(titles):
            break
    else:
        raise job.error(f"it lacks the header {','.join(COLUMNS)}. Add it above the image points.")
    places = [titles.index(title) for title in COLUMNS]
    rows = [table.cells(row) for row in range(header + 1, len(table))]
    rows = [row for row in rows if not row[0].startswith(("#", "--", "=="))]  # Comments and rules.
    rows = [row + [""] * (max(places) + 1 - len(row)) for row in rows]
    frame, camera, point, x, y = ([row[at] for row in rows] for at in places)
    mark = decimal_mark("\n".join(x + y))
    pixels = np.column_stack([_numbers(x, "x", mark, job), _numbers(y, "y", mark, job)])
    seen = np.isfinite(pixels).all(axis=1)
    if not seen.any():
        raise job.error("it holds no image points. Record or export them again.")
    frame, camera, point = (np.array(cells)[seen] for cells in (frame, camera, point))
    numbers = _numbers(frame.tolist(), "frame", mark, job)
    whole = (numbers == np.round(numbers)) & (np.abs(numbers) < 2**53)
    if not whole.all():
        raise job.error(f"{quoted(str(frame[~whole][0]))} is no frame number. Give whole numbers.")
    cameras, camera_of = _names(camera)
    if (camera_of == UNLABELED).any():
        raise job.error(f"a point in frame {numbers[camera_of < 0][0]:.0f} has no camera. Name it.")
    points, point_of = _names(point)
    return Sightings(cameras, points, numbers.astype(np.int64), camera_of, point_of, pixels[seen])


def _numbers(cells: list[str], title: str, mark: str | None, job: Job) -> Floats:
    if mark == ".":
        try:
            return np.array([float(cell) for cell in cells])
        except ValueError:
            pass
    values = np.empty(len(cells))
    for at, cell in enumerate(cells):
        try:
            values[at] = parse_number(cell, mark)
        except ValueError:
            raise job.error(
                f"column {title} has {quoted(cell)} where a plain number belongs. "
                "Correct it, or delete the row."
            ) from None
    return values


def _names(cells: np.ndarray) -> tuple[tuple[str, ...], Ints]:
    """The names in order of first use, and each cell's index. An empty cell is UNLABELED."""
    spellings, first, spelling_of = np.unique(cells, return_index=True, return_inverse=True)
    names = [
        s[1:] if s[:1] == "'" and s[1:].startswith(_FORMULA) else s for s in spellings.tolist()
    ]
    kept = tuple(dict.fromkeys(names[at] for at in np.argsort(first) if names[at]))
    index = {name: at for at, name in enumerate(kept)}
    return kept, np.array([index.get(name, UNLABELED) for name in names])[spelling_of]
