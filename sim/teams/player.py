"""A player: where he plays, his thirteen skills, and what his coach asks of him."""

from __future__ import annotations

from typing import Annotated

from .values import Choice, Name, Shirt, Value, within

Skill = Annotated[int, within(1, 99)]


class Position(Choice):
    KEEPER = 0
    CENTRE_BACK = 1
    FULL_BACK = 2
    MIDFIELDER = 3
    WINGER = 4
    FORWARD = 5


class Level(Choice):
    LOW = -1
    NORMAL = 0
    HIGH = 1


class Skills(Value):
    """From 1 to 99. 50 is a top league's average outfield player, or for `keeping` its keeper."""

    pace: Skill = 50
    """Top speed and acceleration."""
    stamina: Skill = 50
    """How slowly running tires him."""
    passing: Skill = 50
    """Accuracy of passes along the ground."""
    vision: Skill = 50
    """How well he sees and weighs his options, and so how many chances he makes."""
    crossing: Skill = 50
    """Accuracy of lofted balls: crosses, long passes, corners and free kicks."""
    control: Skill = 50
    """First touch: how seldom a ball that reaches him gets away."""
    dribbling: Skill = 50
    """Keeping the ball when he is challenged."""
    finishing: Skill = 50
    """Accuracy and power of shots."""
    heading: Skill = 50
    """Winning balls in the air, and aiming headers."""
    tackling: Skill = 50
    """Winning the ball in a challenge, without a foul."""
    positioning: Skill = 50
    """Reading the opponents' play: marking, and cutting out passes."""
    keeping: Skill = 50
    """Reach, reaction and safe hands in goal."""
    penalties: Skill = 50
    """Accuracy from the spot."""


SKILLS = tuple(Skills.model_fields)


class Player(Value):
    name: Name
    shirt: Shirt
    position: Position
    """Where he is at home. His place in the eleven decides where he plays."""
    skills: Skills = Skills()
    aggressiveness: Level = Level.NORMAL
    """High goes into more challenges, and so commits more fouls."""
    effort: Level = Level.NORMAL
    """High runs more, and so tires sooner."""
