"""The squads of a real season."""

from __future__ import annotations

import contextlib
import random
import re
from pathlib import Path

import numpy as np

from ...capture.formats.job import Job, quoted
from .measures import COLUMNS
from .player import Player, Position, Skills
from .ranking import position_skills, unmeasured
from .season_file import Season, read_statistics
from .values import LAST_SHIRT

VARIATION = 2  # The most that the seed moves a skill.
_CODES = {
    "GK": Position.KEEPER,
    "DF": Position.CENTRE_BACK,
    "MF": Position.MIDFIELDER,
    "FW": Position.FORWARD,
}
# Crosses and throw-ins in 90 minutes from which a defender or a forward counts as playing wide.
_WIDE_DEFENDER, _WIDE_FORWARD = 4.5, 2.5


def read_season(path: Path, *, seed: int = 0) -> dict[str, tuple[Player, ...]]:
    """Each club's squad, by name. Its first keeper has shirt 1; the rest follow by minutes."""
    job, season = Job(path), read_statistics(path, COLUMNS)
    if unknown := unmeasured(season.numbers):
        job.warn(f"it has no columns for {', '.join(unknown)}, so those go by position alone.")
    positions = [_position(season, row, job) for row in range(len(season.names))]
    skills: dict[int, Skills] = {}
    for position in set(positions):
        rows = [row for row, each in enumerate(positions) if each == position]
        numbers = {name: column[rows] for name, column in season.numbers.items()}
        levels = position_skills(numbers, position)
        for at, row in enumerate(rows):
            draw = random.Random(f"{seed} {season.names[row]}").random
            varied = {
                skill: min(99, max(1, round(level[at] + VARIATION * (2 * draw() - 1))))
                for skill, level in levels.items()
            }
            skills[row] = Skills(**varied)

    minutes = np.nan_to_num(season.numbers["Min"])
    clubs: dict[str, list[int]] = {club: [] for club in sorted(season.clubs)}
    for row in sorted(skills, key=lambda row: (-minutes[row], season.names[row])):
        clubs[season.clubs[row]].append(row)
    for club, rows in clubs.items():
        keepers = [row for row in rows if positions[row] == Position.KEEPER]
        if not keepers or not 11 <= len(rows) <= LAST_SHIRT:
            raise job.error(
                f"{quoted(club)}, of line {season.lines[min(rows)]}, has {len(rows)} players, "
                f"{len(keepers)} of them keepers. A club needs 11 to {LAST_SHIRT}, with a keeper. "
                "Check the spelling of its name."
            )
        rows.sort(key=lambda row: row != keepers[0])
    return {
        club: tuple(
            Player(name=season.names[row], shirt=shirt, position=positions[row], skills=skills[row])
            for shirt, row in enumerate(rows, 1)
        )
        for club, rows in clubs.items()
    }


def _position(season: Season, row: int, job: Job) -> Position:
    """FBref has four codes and their pairs. Crosses and throw-ins tell who plays wide."""
    text = season.positions[row]
    with contextlib.suppress(ValueError):
        return Position.named(text)
    codes = re.findall(r"\w\w?", text.upper())
    if not codes or not set(codes) <= _CODES.keys():
        raise job.error(
            f"line {season.lines[row]}, column Pos has {quoted(text)}. Use {', '.join(_CODES)}, "
            f"a pair of those, or one of {', '.join(each.word for each in Position)}."
        )
    numbers = {name: np.nan_to_num(column[row]) for name, column in season.numbers.items()}
    from_wings = 90 * (numbers.get("Crs", 0) + numbers.get("TI", 0)) / max(numbers["Min"], 45)
    if codes[0] == "GK":
        return Position.KEEPER
    if "DF" in codes and (from_wings > _WIDE_DEFENDER or "FW" in codes):
        return Position.WINGER if codes[0] == "FW" else Position.FULL_BACK
    if "FW" in codes and (from_wings > _WIDE_FORWARD or codes[0] == "MF"):
        return Position.WINGER
    return _CODES[codes[0]]
