"""What a coach decides. Players go by their shirts, which they keep while they stay at the club."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..teams import Duties, Level, Rule, Tactics
from ..teams.selection import BENCH
from ..teams.tactics import USUAL_RULES
from ..teams.team import MOST_RULES
from ..teams.values import LAST_SHIRT, Shirt, Value

Session = Literal["fitness", "passing", "attacking", "defending", "set_pieces", "goalkeeping"]
SESSIONS: dict[Session, tuple[str, ...]] = {
    "fitness": ("pace", "stamina"),
    "passing": ("passing", "vision", "control"),
    "attacking": ("finishing", "dribbling"),
    "defending": ("tackling", "positioning"),
    "set_pieces": ("crossing", "heading", "penalties"),
    "goalkeeping": ("keeping",),
}


class Training(Value):
    sessions: Annotated[tuple[Session, ...], Field(max_length=3)] = ()
    """Up to three between matches. Their skills grow, and what is no longer trained fades."""
    intensity: Level = Level.NORMAL
    """High gains more, and injures more players. Low does the opposite."""


class Instruction(Value):
    shirt: Shirt
    aggressiveness: Level = Level.NORMAL
    """High goes into more challenges, and so commits more fouls."""
    effort: Level = Level.NORMAL
    """High runs more, and so tires sooner."""


class Orders(Value):
    """They stand for every match until they are changed."""

    tactics: Tactics = Tactics()
    eleven: Annotated[tuple[Shirt | None, ...], Field(min_length=11, max_length=11)] = (None,) * 11
    """By the formation's slots. The best fit player fills one that is open, or whose man is out."""
    bench: Annotated[tuple[Shirt, ...], Field(max_length=BENCH)] = ()
    """These get a seat. The best of the rest get those that are left."""
    duties: Duties = Duties()
    rules: Annotated[tuple[Rule, ...], Field(max_length=MOST_RULES)] = USUAL_RULES
    """Changes during a match. Where two that hold set the same thing, the later one wins."""
    instructions: Annotated[tuple[Instruction, ...], Field(max_length=LAST_SHIRT)] = ()
    training: Training = Training()

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        named = [shirt for shirt in self.eleven + self.bench if shirt]
        if twice := next((shirt for shirt in named if named.count(shirt) > 1), None):
            raise ValueError(f"shirt {twice} is in the line-up twice; give him one place")
        return self

    def shirts(self) -> set[int]:
        """All that are named anywhere."""
        named = {*self.eleven, *self.bench, *dict(self.duties).values()}
        named |= {shirt for rule in self.rules for shirt in (rule.off, rule.on)}
        return {shirt for shirt in named if shirt} | {each.shirt for each in self.instructions}

    def only(self, shirts: Collection[int]) -> Orders:
        """Without what concerns any other player."""
        return self.but(
            eleven=tuple(shirt if shirt in shirts else None for shirt in self.eleven),
            bench=tuple(shirt for shirt in self.bench if shirt in shirts),
            duties={duty: shirt for duty, shirt in self.duties if shirt in shirts},
            rules=possible_rules(self.rules, shirts, shirts),
            instructions=tuple(each for each in self.instructions if each.shirt in shirts),
        )


def possible_rules(
    rules: tuple[Rule, ...], players: Collection[int], bench: Collection[int]
) -> tuple[Rule, ...]:
    """A rule whose substitution cannot be made keeps its other changes."""
    kept = []
    for rule in rules:
        if rule.off is None or (rule.off in players and rule.on in bench and rule.off != rule.on):
            kept.append(rule)
        elif rule.changes():
            kept.append(rule.but(off=None, on=None))
    return tuple(kept)
