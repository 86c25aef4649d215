"""A club as it is stored, and the team that it would field now."""

from __future__ import annotations

import functools
import hashlib
from dataclasses import dataclass

import sqlalchemy as sa
from pydantic import TypeAdapter

from ..teams import Kit, Player, Team, pick_team
from .database import has_id
from .errors import NotInLeagueError
from .fitness import Fitness
from .orders import Orders, possible_rules
from .schema import clubs, squads

Squad = tuple[Player, ...]
_SQUAD = TypeAdapter(Squad)


@dataclass(frozen=True)
class Club:
    id: int
    league: int
    name: str
    coach: str | None
    kit: Kit
    squad: Squad  # as imported
    orders: Orders
    fitness: Fitness

    def available(self) -> list[Player]:
        """Who may play, with what training has added and what the coach asks of him."""
        asked = {each.shirt: dict(each) for each in self.orders.instructions}
        return [
            self.fitness.trained(player).model_copy(update=asked.get(player.shirt))
            for player in self.squad
            if player.name not in self.fitness.absences
        ]

    def team(self) -> Team:
        orders, available = self.orders, self.available()
        called_on = tuple(rule.on for rule in orders.rules if rule.on)
        team = pick_team(
            self.name,
            available,
            orders.tactics,
            eleven=orders.eleven,
            bench=orders.bench + called_on,
        )
        # A second keeper wears shirt 1 for the day.
        today = {player.name: player.shirt for player in team.players}
        worn = {each.shirt: today[each.name] for each in available if each.name in today}
        bench = [shirt for shirt in worn if any(worn[shirt] == each.shirt for each in team.bench)]
        return team.but(
            kit=self.kit,
            duties={duty: worn[shirt] for duty, shirt in orders.duties if shirt in worn},
            rules=tuple(
                rule.but(off=worn[rule.off], on=worn[rule.on]) if rule.off and rule.on else rule
                for rule in possible_rules(orders.rules, worn, bench)
            ),
        )


def load_club(connection: sa.Connection, club: int) -> Club:
    query = sa.select(clubs, squads.c.players).join(squads, squads.c.digest == clubs.c.squad)
    row = connection.execute(query.where(has_id(clubs, club))).first()
    if row is None:
        raise NotInLeagueError(f"There is no club {club}.")
    return Club(
        id=row.id,
        league=row.league_id,
        name=row.name,
        coach=row.coach,
        kit=Kit.model_validate_json(row.kit),
        squad=_parse_squad(row.players),
        orders=Orders.model_validate_json(row.orders),
        fitness=Fitness.model_validate_json(row.fitness),
    )


def store_squad(connection: sa.Connection, squad: Squad) -> str:
    """Give its digest. Another league may be storing the same squad at this moment."""
    players = _SQUAD.dump_json(squad).decode()
    digest = hashlib.sha256(players.encode()).hexdigest()
    if connection.dialect.name == "postgresql":
        from sqlalchemy.dialects.postgresql import insert

        adding = insert(squads).on_conflict_do_nothing()
    else:
        adding = squads.insert().prefix_with("OR", dialect="sqlite").prefix_with("IGNORE")
    connection.execute(adding.values(digest=digest, players=players))
    return digest


@functools.lru_cache(maxsize=256)
def _parse_squad(players: str) -> Squad:
    return _SQUAD.validate_json(players)
