"""Picking a team from a squad."""

from __future__ import annotations

import colorsys
import itertools
import zlib
from collections.abc import Sequence
from operator import attrgetter

from ...motion import BunrakuError
from .formations import FORMATIONS
from .player import Player, Position
from .tactics import USUAL_RULES, Tactics
from .team import Kit, Team

BENCH = 9
_OUT_OF_POSITION = 6  # points of strength
_CHOSEN = 10_000  # The coach's word beats any strength.
# What a position asks for. A skill that is named twice counts twice.
_ASKS = {
    Position.KEEPER: "keeping keeping keeping keeping keeping keeping positioning passing",
    Position.CENTRE_BACK: "tackling tackling positioning positioning heading passing pace",
    Position.FULL_BACK: "tackling positioning pace stamina crossing passing dribbling",
    Position.MIDFIELDER: "passing passing vision control tackling positioning stamina",
    Position.WINGER: "dribbling dribbling vision crossing finishing control pace",
    Position.FORWARD: "finishing finishing finishing heading control dribbling pace",
}
_ASKED = {position: attrgetter(*skills.split()) for position, skills in _ASKS.items()}


def strength(player: Player, position: Position | None = None) -> float:
    """One figure on the skills' scale, for his own position or for another."""
    position = player.position if position is None else position
    asked = _ASKED[position](player.skills)
    return sum(asked) / len(asked) - _OUT_OF_POSITION * (position != player.position)


def pick_team(
    name: str,
    squad: Sequence[Player],
    tactics: Tactics | None = None,
    *,
    eleven: Sequence[int | None] = (),
    bench: Sequence[int] = (),
) -> Team:
    """The strongest eleven for the formation, and a bench. Leave out of `squad` who cannot play.

    Whoever keeps goal swaps shirts with number 1. With no keeper left, another player goes in goal.

    Args:
        eleven: The shirt that the coach wants in each slot, or None to leave the choice open.
        bench: Shirts that are to be on the bench, unless they start.
    """
    from scipy.optimize import linear_sum_assignment

    if len(squad) < 11:
        raise BunrakuError(f"{name} has {len(squad)} players who can play, and needs 11.")
    tactics = tactics or Tactics()
    slots = FORMATIONS[tactics.formation]
    suited = {position: [_fit(player, position) for player in squad] for position in Position}
    fits = [
        [
            fit + _CHOSEN * (each.shirt == shirt)
            for each, fit in zip(squad, suited[slot.position], strict=True)
        ]
        for slot, shirt in zip(slots, eleven or [None] * 11, strict=True)
    ]
    chosen = linear_sum_assignment(fits, maximize=True)[1].tolist()
    keeper, *outfield = (squad[index] for index in chosen)
    rest = [player for index, player in enumerate(squad) if index not in chosen]
    others = [
        player.but(shirt=keeper.shirt) if player.shirt == 1 else player
        for player in outfield + _bench(rest, bench)
    ]
    return Team(
        name=name,
        kit=_kit(name),
        tactics=tactics,
        rules=USUAL_RULES,
        eleven=(keeper.but(shirt=1, position=Position.KEEPER), *others[:10]),
        bench=tuple(others[10:]),
    )


def _fit(player: Player, position: Position) -> float:
    swapped = (player.position == Position.KEEPER) != (position == Position.KEEPER)
    return strength(player, position) - 100 * swapped


def _bench(rest: list[Player], named: Sequence[int]) -> list[Player]:
    """The best of each position, then the second best of each but in goal, attackers first."""
    ranked = sorted(rest, key=strength, reverse=True)
    queues = [[each for each in ranked if each.position == position] for position in Position]
    del queues[Position.KEEPER][1:]
    in_turn = itertools.chain(*itertools.zip_longest(*reversed(queues)))
    seated = [each for each in ranked if each.shirt in named]
    seated += [each for each in in_turn if each and each.shirt not in named]
    return sorted(seated[:BENCH], key=lambda each: each.position)


def _kit(name: str) -> Kit:
    """Colours that the name always gives: statistics have none."""
    number = zlib.crc32(name.encode())
    hue = (0.45 + 0.72 * (number % 24) / 24) % 1  # all but the greens of the grass

    def colour(hue: float, lightness: float) -> str:
        return "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, 0.75)).hex()

    shirt, plain = colour(hue, 0.42), Kit()
    return Kit(
        shirt=shirt,
        shorts=(shirt, plain.shirt, plain.shorts)[number // 24 % 3],
        socks=shirt,
        trim=plain.shirt,
        keeper=colour((hue + 0.5) % 1, 0.62),
    )
