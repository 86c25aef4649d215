"""The built-in clubs. Every name is invented."""

from __future__ import annotations

import random
from typing import NamedTuple

from .formations import FORMATIONS
from .player import Level, Player, Position, Skills
from .profiles import typical_skills
from .tactics import USUAL_RULES, AttackSide, Holding, Mentality, Passing, Shooting, Tactics
from .team import Kit, Team

DEFAULT_HOME, DEFAULT_AWAY = "lantern-bay", "cinder-vale"


class _Club(NamedTuple):
    name: str
    colours: str  # in the order of Kit's fields
    tactics: Tactics = Tactics()
    strength: int = 0  # added to every skill


_CLUBS = {
    "lantern-bay": _Club("Lantern Bay", "#1f5fd0 #f4f4f0 #1f5fd0 #f4f4f0 #f0c419"),
    "cinder-vale": _Club("Cinder Vale", "#d8342c #1b1b20 #d8342c #f4f4f0 #35c4b5"),
    "heron-athletic": _Club(
        "Heron Athletic",
        "#f4f4f0 #f4f4f0 #f4f4f0 #23305e #e0509a",
        Tactics(formation="4-3-3", passing=Passing.SHORT, pressing=Level.HIGH),
        10,
    ),
    "amberwick": _Club(
        "Amberwick",
        "#f2b01e #1b1b20 #f2b01e #1b1b20 #8a5ad8",
        Tactics(formation="4-2-3-1", mentality=Mentality.ATTACKING, side=AttackSide.WINGS),
        5,
    ),
    "quillmoor-town": _Club(
        "Quillmoor Town",
        "#5b2a86 #f4f4f0 #5b2a86 #f2d16b #f07c22",
        Tactics(formation="3-5-2", holding=Holding.KEEP, shooting=Shooting.PATIENT),
        -4,
    ),
    "slatefell-rovers": _Club(
        "Slatefell Rovers",
        "#23272e #23272e #8fd3f4 #8fd3f4 #b6e021",
        Tactics(formation="5-4-1", mentality=Mentality.DEFENSIVE, passing=Passing.LONG),
        -9,
    ),
}
BUILT_IN = tuple(_CLUBS)

_BENCH = (*Position, Position.MIDFIELDER, Position.WINGER, Position.FORWARD)
_STEMS = "Ald Brev Corv Dask Elv Fenn Gald Hesk Isk Jorr Kelm Lomb Mirr Nask Orv Pell Quen Rusk"
_ENDINGS = "ano ery holt iku ovar esse undo wick arin ec ombe ström"


def built_in_team(key: str) -> Team:
    """The club of that key in BUILT_IN. The two defaults differ only in names and colours."""
    club = _CLUBS[key]
    positions = [slot.position for slot in FORMATIONS[club.tactics.formation]] + list(_BENCH)
    names = _names(key, len(positions))
    talent = random.Random(club.strength)
    players = []
    for index, position in enumerate(positions):
        level = club.strength - 3 * (index >= 11)
        skills = {
            skill: max(1, typical + level + round(12 * (talent.random() - 0.5)))
            for skill, typical in typical_skills(position).items()
        }
        players.append(
            Player(name=names[index], shirt=index + 1, position=position, skills=Skills(**skills))
        )
    return Team(
        name=club.name,
        kit=Kit(**dict(zip(Kit.model_fields, club.colours.split(), strict=True))),
        tactics=club.tactics,
        rules=USUAL_RULES,
        eleven=tuple(players[:11]),
        bench=tuple(players[11:]),
    )


def default_teams() -> tuple[Team, Team]:
    return built_in_team(DEFAULT_HOME), built_in_team(DEFAULT_AWAY)


def _names(key: str, count: int) -> list[str]:
    """No two clubs share a surname. Only `random()` is the same in every version of Python."""
    draw = random.Random(0).random
    surnames = [stem + ending for stem in _STEMS.split() for ending in _ENDINGS.split()]
    names = [f"{'ABDEFIJKLMNORSTV'[int(16 * draw())]}. {surname}" for surname in surnames]
    names.sort(key=lambda _: draw())
    start = BUILT_IN.index(key) * count
    return names[start : start + count]
