"""Names that people type: checking them, and finding what they mean."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from ...motion import BunrakuError
from ..teams.values import LONGEST_NAME, tidy
from .errors import NotInLeagueError

Found = TypeVar("Found")


def checked_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_NAME or not storable(name):
        raise BunrakuError(f"{name[:90]!r} is no name. Give 1 to {LONGEST_NAME} printable letters.")
    return name


def storable(text: str) -> bool:
    return all(unicodedata.category(each) not in ("Cc", "Cs") for each in text)


def fold(name: str) -> str:
    return tidy(name).casefold()


def named(name: str, choices: Mapping[str, Found], thing: str) -> Found:
    """The choice of that name, in any letter case."""
    if name in choices:
        return choices[name]
    folded = {fold(each): each for each in choices}
    if fold(name) in folded:
        return choices[folded[fold(name)]]
    near = [folded[each] for each in difflib.get_close_matches(fold(name), folded, 5, 0)]
    raise NotInLeagueError(f"There is no {thing} {name!r}. The nearest are: {', '.join(near)}.")
