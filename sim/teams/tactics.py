"""The coach's settings, and his rules for changing them. Each dial is -1, 0 or 1."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import model_validator

from .formations import Formation
from .player import Level
from .values import Choice, Shirt, Value, within


class Mentality(Choice):
    DEFENSIVE = -1
    BALANCED = 0
    ATTACKING = 1


class Passing(Choice):
    SHORT = -1
    MIXED = 0
    LONG = 1


class Shooting(Choice):
    PATIENT = -1
    NORMAL = 0
    ON_SIGHT = 1


class Holding(Choice):
    RELEASE = -1
    NORMAL = 0
    KEEP = 1


class AttackSide(Choice):
    ANY = 0
    LEFT = 1
    RIGHT = 2
    CENTRE = 3
    WINGS = 4


class Tactics(Value):
    formation: Formation = "4-4-2"
    """The eleven fill its slots in order: the keeper, then each row from left to right."""
    mentality: Mentality = Mentality.BALANCED
    """How far up the pitch the team plays, and how many join an attack."""
    passing: Passing = Passing.MIXED
    """The length of pass that players prefer."""
    shooting: Shooting = Shooting.NORMAL
    """Whether players work the ball close to goal, or shoot from afar."""
    side: AttackSide = AttackSide.ANY
    """Where the team attacks, as its own players see the pitch."""
    holding: Holding = Holding.NORMAL
    """Whether players move the ball on and forward at once, or keep it and take no risks."""
    pressing: Level = Level.NORMAL
    """How early, and with how many, the team goes for the ball."""


class Duties(Value):
    """Shirts. Where none is given, or he is off the pitch, the best player for it steps in."""

    captain: Shirt | None = None
    """Steadies the team while it is behind."""
    penalties: Shirt | None = None
    """Takes penalties, and the first kick of a shoot-out."""
    free_kicks: Shirt | None = None
    """Takes the free kicks near the opponents' goal."""
    corners: Shirt | None = None
    """Takes the corners."""


class Score(Choice):
    ANY = 0
    LEADING = 1
    LEVEL = 2
    TRAILING = 3


class Rule(Value):
    """Its settings apply for as long as it holds. Its substitution is made once."""

    minute: Annotated[int, within(0, 120)] = 0
    """It holds from this minute of the match clock."""
    score: Score = Score.ANY
    """It holds while the team is leading, level or trailing."""
    by: Annotated[int, within(1, 9)] = 1
    """Leading or trailing by at least this many goals."""
    formation: Formation | None = None
    mentality: Mentality | None = None
    passing: Passing | None = None
    shooting: Shooting | None = None
    side: AttackSide | None = None
    holding: Holding | None = None
    pressing: Level | None = None
    off: Shirt | None = None
    """The shirt that leaves at the next stoppage."""
    on: Shirt | None = None
    """The shirt from the bench that takes his slot."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if (self.off is None) != (self.on is None):
            raise ValueError("a substitution needs both `off` and `on`, each a shirt number")
        if self.off is None and not self.changes():
            settings = ", ".join(Tactics.model_fields)
            raise ValueError(f"it changes nothing; give `off` and `on`, or one of {settings}")
        return self

    def holds(self, minute: float, lead: int) -> bool:
        """`lead` is the team's goals less its opponents'."""
        by_score = (True, lead >= self.by, lead == 0, lead <= -self.by)
        return minute >= self.minute and by_score[self.score]

    def changes(self) -> dict[str, object]:
        """The fields of Tactics that it sets."""
        settings = {name: getattr(self, name) for name in Tactics.model_fields}
        return {name: value for name, value in settings.items() if value is not None}


USUAL_RULES = (
    Rule(minute=70, score=Score.TRAILING, mentality=Mentality.ATTACKING, pressing=Level.HIGH),
    Rule(minute=80, score=Score.LEADING, mentality=Mentality.DEFENSIVE, holding=Holding.KEEP),
)
