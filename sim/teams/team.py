"""A team as it walks out: eleven, a bench, a kit and the coach's settings."""

from __future__ import annotations

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from .player import Player, Position
from .tactics import Duties, Rule, Tactics
from .values import Name, Value

LARGEST_BENCH = 12
MOST_RULES = 20


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{text!r} is not a colour; write it as "#rrggbb"')
    return text.lower()


Colour = Annotated[str, AfterValidator(_colour)]


class Kit(Value):
    shirt: Colour = "#f4f4f0"
    shorts: Colour = "#1d2330"
    socks: Colour = "#f4f4f0"
    trim: Colour = "#1d2330"
    """Numbers, collar and cuffs."""
    keeper: Colour = "#e8c020"


class Team(Value):
    name: Name
    kit: Kit = Kit()
    tactics: Tactics = Tactics()
    duties: Duties = Duties()
    rules: tuple[Rule, ...] = ()
    """Where two that hold set the same thing, the later one wins."""
    eleven: tuple[Player, ...]
    """In the order of the formation's slots. The first keeps goal, in shirt 1."""
    bench: tuple[Player, ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.eleven + self.bench

    def tactics_at(self, minute: float, lead: int) -> Tactics:
        """The settings in force. `lead` is the team's goals less its opponents'."""
        tactics = self.tactics
        for rule in self.rules:
            if rule.holds(minute, lead):
                tactics = tactics.but(**rule.changes())
        return tactics

    @model_validator(mode="after")
    def _can_play(self) -> Self:
        self._check_line_up()
        self._check_orders()
        return self

    def _check_line_up(self) -> None:
        if len(self.eleven) != 11:
            raise ValueError(f"eleven: it has {len(self.eleven)} players; list exactly 11")
        if len(self.bench) > LARGEST_BENCH:
            raise ValueError(f"bench: it has {len(self.bench)}; list at most {LARGEST_BENCH}")
        keeper = self.eleven[0]
        if keeper.position != Position.KEEPER:
            raise ValueError(
                f"eleven: there is no keeper in goal, as {keeper.name} is a "
                f'{keeper.position.word}; list first a player with position = "keeper"'
            )
        if keeper.shirt != 1:
            raise ValueError(f"eleven: the keeper has shirt {keeper.shirt}; give him shirt 1")
        worn: dict[int, str] = {}
        for player in self.players:
            if player.shirt in worn:
                raise ValueError(
                    f"shirt: {worn[player.shirt]} and {player.name} both wear {player.shirt}; "
                    "give each his own, from 1 to 99"
                )
            worn[player.shirt] = player.name

    def _check_orders(self) -> None:
        if len(self.rules) > MOST_RULES:
            raise ValueError(f"rules: there are {len(self.rules)}; give at most {MOST_RULES}")
        named = [(f"duties.{duty}", shirt, self.players) for duty, shirt in self.duties]
        for number, rule in enumerate(self.rules, 1):
            others = tuple(player for player in self.players if player.shirt != rule.on)
            named += [(f"rules[{number}].on", rule.on, self.bench)]
            named += [(f"rules[{number}].off", rule.off, others)]
        for field, shirt, players in named:
            shirts = sorted(player.shirt for player in players)
            if shirt is not None and shirt not in shirts:
                allowed = ", ".join(map(str, shirts)) or "the bench, which is empty"
                raise ValueError(f"{field}: shirt {shirt} is not one of {allowed}")
