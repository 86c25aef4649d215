"""Sort the lines of a Wavefront OBJ file by kind, and turn them into arrays."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...capture.text import read_text
from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.errors import warn
from .limits import MAX_MESH_FILE_BYTES, check_size

_FIRST_VERTEX = re.compile(r"^[ \t]*v[ \t]", re.MULTILINE)
_FIRST_VERTEX_WITHIN = 1_000_000  # Characters. Other text is refused without reading it through.


@dataclass
class Rows:
    """The statements of one keyword: the text after it, and the line that it stands on."""

    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


class ObjStatements:
    """The statements of one file, parsed further only when asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows = {key: Rows() for key in ("v", "vt", "vn", "f", "usemtl", "mtllib")}
        text = read_text(path, MAX_MESH_FILE_BYTES)
        if not _FIRST_VERTEX.search(text, 0, _FIRST_VERTEX_WITHIN):
            raise BunrakuError(
                f"{path}: it has no vertex lines, so it is not a Wavefront OBJ file. "
                "Export the mesh as OBJ, or give the file its true extension."
            )
        check_size(path, vertices=text.count("\nv "), triangles=text.count("\nf "))
        lines = text.replace("\\\n", " ").replace("\t", " ").split("\n")
        for number, line in enumerate(lines, 1):
            keyword, _, rest = line.strip().partition(" ")
            if (rows := self.rows.get(keyword)) is not None:
                rows.texts.append(rest)
                rows.lines.append(number)
        check_size(path, vertices=len(self.rows["v"].texts))
        self._ends_in_mid_line = lines[-1].lstrip().startswith(("v", "f"))

    def warn_if_cut_off(self) -> None:
        """OBJ states no counts, so a missing line end is the one sign of a shortened number."""
        if self._ends_in_mid_line:
            message = f"{self.path}: the last line has no line end. Check that it is not cut off."
            warn(message)

    def error(self, keyword: str, row: int, cause: str) -> BunrakuError:
        """An error that quotes one statement."""
        rows = self.rows[keyword]
        quoted = f"{keyword} {rows.texts[row]}"[:60].strip()
        return BunrakuError(
            f"{self.path}: line {rows.lines[row]} ({quoted!r}) {cause}. "
            "The file is damaged or cut off: export or copy it again."
        )

    def numbers(self, keyword: str, least: int) -> Floats:
        """The numbers (rows, `least` or more) of a keyword. Shorter rows end in NaN."""
        texts = self.rows[keyword].texts
        try:
            if texts and texts[0][:1] not in ("", "#"):
                table = np.loadtxt(texts, ndmin=2)
                if len(table) == len(texts) and table.shape[1] >= least:
                    return table
        except ValueError:
            pass  # Ragged rows, decimal commas or damage: the slow way tells them apart.
        table = np.full((len(texts), 7), np.nan)
        for row, text in enumerate(texts):
            try:
                values = [float(word) for word in text.partition("#")[0].replace(",", ".").split()]
            except ValueError:
                raise self.error(keyword, row, "holds something other than numbers") from None
            if len(values) < least:
                raise self.error(keyword, row, f"has fewer than {least} numbers")
            table[row, : len(values)] = values[:7]
        return table

    def polygons(self) -> tuple[Ints, Ints]:
        """The corners (C, 3) and the polygons' sizes (P,).

        A corner is its rows of `v`, `vt` and `vn`, from 0. A UV or normal that is absent is -1.
        """
        faces = self.rows["f"]
        words = [text.partition("#")[0].split() for text in faces.texts]
        sizes = np.fromiter(map(len, words), np.int64, len(words))
        if (sizes < 3).any():
            raise self.error("f", int((sizes < 3).argmax()), "has fewer than 3 corners")
        check_size(self.path, triangles=int((sizes - 2).sum()))
        try:
            written = _corner_numbers([word for row in words for word in row])
        except (ValueError, OverflowError):
            row = next(row for row, corners in enumerate(words) if not _are_corners(corners))
            raise self.error("f", row, "holds something other than vertex numbers") from None

        polygon = np.repeat(np.arange(len(sizes)), sizes)
        corners = np.full((len(written), 3), -1)
        for column, keyword in enumerate(("v", "vt", "vn")[: written.shape[1]]):
            lines, numbers = self.rows[keyword].lines, written[:, column]
            rows = numbers - 1
            if (numbers < 0).any():  # These count back from the face's own line.
                before = np.searchsorted(lines, faces.lines)[polygon]
                rows = np.where(numbers < 0, before + numbers, rows)
            corners[:, column] = np.where((rows >= 0) & (rows < len(lines)), rows, -1)
        if (corners[:, 0] < 0).any():
            cause = f"names a vertex outside 1 to {len(self.rows['v'].lines)}"
            raise self.error("f", int(polygon[corners[:, 0].argmin()]), cause)
        return corners, sizes


def _corner_numbers(words: list[str]) -> Ints:
    """`v`, `v/vt`, `v//vn` or `v/vt/vn` as numbers (C, 1 or 3), with 0 for those left out."""
    if not any("/" in word for word in words):
        return np.array(words, dtype=np.int64).reshape(-1, 1)
    parts = [part or "0" for word in words for part in (word + "//").split("/")[:3]]
    return np.array(parts, dtype=np.int64).reshape(-1, 3)


def _are_corners(words: list[str]) -> bool:
    try:
        _corner_numbers(words)
    except (ValueError, OverflowError):
        return False
    return True
