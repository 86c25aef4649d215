"""A lab's own marker names, and the usual ones that they stand for."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path

from ...capture.documents import toml_values
from ...capture.text import read_text
from ...motion import BunrakuError

MAX_BYTES = 1_000_000
_EXAMPLE = 'Write one line a marker, such as "Hip front L" = "LASI".'


def read_name_map(path: str | os.PathLike[str]) -> dict[str, str]:
    """TOML with a lab's names as keys, and the usual names as values."""
    text = read_text(Path(path), MAX_BYTES)
    try:
        names = toml_values(text)
    except BunrakuError as error:
        raise BunrakuError(f"{path}: {error} {_EXAMPLE}") from None
    for own, usual in names.items():
        if not isinstance(usual, str) or not usual.strip():
            raise BunrakuError(f"{path}: {own!r} is not given a name in quotes. {_EXAMPLE}")
    names = {own.rpartition(":")[2].strip(): usual.strip() for own, usual in names.items()}
    for usual, count in Counter(names.values()).items():
        if count > 1:
            raise BunrakuError(f"{path}: {count} markers are called {usual!r}. Keep one.")
    return names
