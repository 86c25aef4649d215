"""A team's players as the engine has them: their bodies, their slots and their columns."""

from __future__ import annotations

from typing import Any, cast, get_type_hints

from ..record import HOME, NOBODY
from ..teams import FORMATIONS, Player, Team
from .reshaping import reshape
from .soccer.world import Abilities, Footballer, World
from .sport.commitment import drop

_ABILITIES = tuple(get_type_hints(Abilities))


class Squad:
    """Attributes:
    fielded: Who is in each of the eleven slots; None once he has been sent off.
    """

    def __init__(self, world: World, side: int, team: Team, shirts: list[tuple[int, int]]) -> None:
        """`shirts` is shared by both squads, and gains a column for each player who comes on."""
        self.team, self.side = team, world.sides[side]
        self.fielded: list[Player | None] = [None] * 11
        self.bodies: list[Footballer] = list(self.side.players)
        self.slots = list(FORMATIONS[team.tactics.formation])  # Where each body plays now.
        self.spells: list[tuple[int, int, int]] = []  # From a tick, an index has a column.
        self._world, self._shirts, self._index = world, shirts, side
        self.side.index = side
        for slot, player in enumerate(team.eleven):
            self.field(slot, player, 0j)

    def slot_of(self, shirt: int | None) -> int | None:
        wearers = (s for s, player in enumerate(self.fielded) if player and player.shirt == shirt)
        return next(wearers, None)

    def field(self, slot: int, player: Player, place: complex) -> None:
        """He comes on, fresh, at that place."""
        body, tuning = self.bodies[slot], self._world.tuning
        lift = tuning.home_lift if self._index == HOME else 0.0
        level = {
            name: (value - 50) / 50 * tuning.skill_spread + lift for name, value in player.skills
        }
        for name in _ABILITIES:
            setattr(body.skills, name, level[name])
        body.fresh_speed = 9.1 + 1.1 * level["pace"]
        body.acceleration = 6.0 + 1.0 * level["pace"]
        body.tiring = tuning.tiring * (1.0 - 0.8 * level["stamina"]) * (1.0 + 0.15 * player.effort)
        body.aggressiveness, body.effort = player.aggressiveness, player.effort
        body.at, body.velocity, body.facing, body.energy, body.down_s = place, 0j, 1 + 0j, 1.0, 0.0
        body.playing, body.leaving, body.booked, body.offside = True, False, False, False
        body.card_due, body.man, body.orders.given = 0, NOBODY, False
        body.left_footed = FORMATIONS[self.team.tactics.formation][slot].left > 0.4
        body.side, body.column = self._index, len(self._shirts)
        self._shirts.append((self._index, player.shirt))
        self._seat(slot, player)

    def swap(self, slot: int, other: int) -> None:
        players, first, second = (
            cast(Any, self.side.players),
            self.fielded[slot],
            self.fielded[other],
        )
        players[[slot, other]] = players[[other, slot]]
        self._seat(slot, second)
        self._seat(other, first)

    def arrange(self, formation: str) -> None:
        listed = FORMATIONS[self.team.tactics.formation]
        self.slots = reshape(self.fielded, listed, FORMATIONS[formation])
        for body, slot in zip(self.bodies, self.slots, strict=True):
            body.line, body.depth, body.left = slot.line, slot.depth, slot.left
        headers = [player.skills.heading if player else 0 for player in self.fielded]
        for rank, slot in enumerate(sorted(range(1, 11), key=lambda slot: -headers[slot])):
            self.bodies[slot].aerial_rank = rank

    def _seat(self, slot: int, player: Player | None) -> None:
        body = self.bodies[slot]
        body.index, self.fielded[slot] = 11 * self._index + slot, player
        drop(body.commitment)
        self.spells.append((int(self._world.tick), int(body.index), int(body.column)))
