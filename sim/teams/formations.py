"""Formations: eleven slots, the keeper first, then each row from back to front, left to right."""

from __future__ import annotations

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from .player import Position
from .values import Choice


class Line(Choice):
    DEFENCE = 0
    MIDFIELD = 1
    ATTACK = 2
    GOAL = 3


class Slot(NamedTuple):
    line: Line
    position: Position
    depth: float  # 0 at the back line to 1 at the front line; the keeper has -1
    left: float  # -1 on the right wing to 1 on the left: y, for a team that attacks +x


_POSITIONS = dict(zip("KCBMWF", Position, strict=True))
_HALF_WIDTH = {1: 0.0, 2: 0.28, 3: 0.5, 4: 0.8, 5: 0.9}  # of a row, by the players in it
_WINGS = 0.82


def _row(line: Line, letters: str, depth: float) -> list[Slot]:
    count = len(letters)
    half = _HALF_WIDTH[count]
    if letters[0] in "BW":
        half = max(half, _WINGS)
    slots = []
    for index, letter in enumerate(letters):
        left = half * (1 - 2 * index / (count - 1)) if count > 1 else 0.0
        ahead = 0.08 if letter in "BW" and line != Line.ATTACK else -0.1 * (letter == "W")
        slots.append(Slot(line, _POSITIONS[letter], round(depth + ahead, 2), round(left, 2)))
    return slots


def _formation(defence: str, midfield: dict[float, str], attack: str) -> tuple[Slot, ...]:
    return (
        Slot(Line.GOAL, Position.KEEPER, -1.0, 0.0),
        *_row(Line.DEFENCE, defence, 0.0),
        *(slot for depth, row in midfield.items() for slot in _row(Line.MIDFIELD, row, depth)),
        *_row(Line.ATTACK, attack, 1.0),
    )


FORMATIONS = {
    "4-4-2": _formation("BCCB", {0.48: "WMMW"}, "FF"),
    "4-3-3": _formation("BCCB", {0.48: "MMM"}, "WFW"),
    "4-2-3-1": _formation("BCCB", {0.36: "MM", 0.68: "WMW"}, "F"),
    "4-1-4-1": _formation("BCCB", {0.28: "M", 0.6: "WMMW"}, "F"),
    "4-3-1-2": _formation("BCCB", {0.4: "MMM", 0.72: "M"}, "FF"),
    "3-5-2": _formation("CCC", {0.44: "BMMMB"}, "FF"),
    "3-4-3": _formation("CCC", {0.42: "BMMB"}, "WFW"),
    "5-3-2": _formation("BCCCB", {0.5: "MMM"}, "FF"),
    "5-4-1": _formation("BCCCB", {0.5: "WMMW"}, "F"),
}


def _known(name: str) -> str:
    spelled = "-".join(each for each in name if each.isalnum())  # "442" and "4 4 2" too
    if spelled not in FORMATIONS:
        raise ValueError(f"{name!r} is not one of {', '.join(FORMATIONS)}")
    return spelled


Formation = Annotated[str, AfterValidator(_known)]
