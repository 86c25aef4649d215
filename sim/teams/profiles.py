"""The typical skills of each position. Ranks within a position spread around these."""

from __future__ import annotations

from .player import Position

# For keeper, centre back, full back, midfielder, winger and forward.
_TYPICAL = {
    "pace": (30, 44, 56, 46, 60, 54),
    "stamina": (40, 45, 55, 57, 50, 45),
    "passing": (42, 52, 49, 57, 48, 42),
    "vision": (30, 40, 47, 56, 58, 48),
    "crossing": (40, 43, 56, 52, 56, 41),
    "control": (38, 46, 49, 54, 54, 48),
    "dribbling": (20, 38, 49, 50, 62, 52),
    "finishing": (15, 36, 39, 49, 57, 64),
    "heading": (30, 64, 46, 46, 38, 56),
    "tackling": (25, 63, 58, 53, 39, 34),
    "positioning": (45, 63, 56, 53, 40, 35),
    "keeping": (50, 10, 10, 10, 10, 10),
    "penalties": (25, 40, 43, 52, 56, 62),
}


def typical_skills(position: Position) -> dict[str, int]:
    return {skill: levels[position] for skill, levels in _TYPICAL.items()}
