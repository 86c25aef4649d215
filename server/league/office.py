"""What the League page asks of the show's database. Whatever is not `async` blocks."""

from __future__ import annotations

import asyncio
import itertools
import logging
import time
from collections.abc import AsyncIterable, Callable
from pathlib import PureWindowsPath
from typing import TypeVar

from fastapi import HTTPException
from pydantic import ValidationError

from ...motion import BunrakuError
from ...sim import league as leagues
from ...sim.league import ClubSheet, Orders, Preview
from ...sim.league.errors import DatabaseError
from ...sim.league.names import checked_name
from ...sim.teams import BUILT_IN, built_in_team
from ..chores import run_command
from ..folder import safe_stem
from ..messages import league as wire
from ..uploads import keeping, received
from .vault import Vault

Answer = TypeVar("Answer")

LONGEST_STEM = 70
DOWN = "The leagues' database cannot be used just now. The server's console says why."

log = logging.getLogger(__name__)


class Office:
    def __init__(self, vault: Vault) -> None:
        self._vault, self._db, self._folder = vault, vault.open, vault.folder
        self._playing: set[int] = set()
        self._playing_due = False
        self._trouble = ""

    def answer(self, question: Callable[[Office], Answer]) -> Answer:
        """Refusals get their status, and name no file or host, since strangers read them."""
        try:
            found, self._trouble = question(self), ""
            return found
        except leagues.NotCoachError as error:
            raise HTTPException(403, str(error)) from None
        except leagues.NotInLeagueError as error:
            raise HTTPException(404, str(error)) from None
        except DatabaseError as error:
            if self._trouble != str(error):  # Pages ask again every few seconds.
                log.error("%s", error)
            self._trouble = str(error)
            raise HTTPException(503, DOWN) from None

    def sample(self) -> wire.LeagueList:
        self._vault.offer_sample()
        return self.listing("")

    def listing(self, search: str) -> wire.LeagueList:
        try:
            return wire.LeagueList(leagues=leagues.list_leagues(self._db(), search))
        except leagues.NotInLeagueError:
            return wire.LeagueList(leagues=[])

    def news(self, league: int) -> wire.LeagueNews:
        # First, so that "over" comes with the last result.
        playing = league in self._playing or (self._playing_due and self._is_due(league))
        found = leagues.get_league(self._db(), league)
        return wire.LeagueNews(league=found, playing=playing, sample=not self._vault.has_own)

    def standings(self, competition: int) -> wire.LeagueStandings:
        db = self._db()
        return wire.LeagueStandings(
            table=leagues.get_table(db, competition),
            fixtures=leagues.get_fixtures(db, competition),
            scorers=leagues.get_scorers(db, competition, 10),
        )

    def club(self, club: int) -> ClubSheet:
        return leagues.get_club(self._db(), club)

    def log(self, fixture: int) -> bytes:
        return leagues.get_log(self._db(), fixture)

    def desk(self, secret: str) -> wire.CoachDesk:
        preview = leagues.preview(self._db(), secret)
        return wire.CoachDesk(sheet=self.club(preview.club), preview=preview)

    def try_orders(self, secret: str, body: bytes) -> Preview:
        return leagues.preview(self._db(), secret, _orders(body))

    def save_orders(self, secret: str, body: bytes) -> Orders:
        leagues.set_orders(self._db(), secret, orders := _orders(body))
        return orders

    def invite(self, club: int, coach: str) -> wire.CoachSecret:
        return wire.CoachSecret(secret=leagues.claim_club(self._db(), club, coach))

    def release(self, club: int) -> ClubSheet:
        leagues.release_club(self._db(), club)
        return self.club(club)

    def start(self, name: str) -> wire.LeagueMade:
        """A new league of the built-in teams."""
        entries = [leagues.team_entry(built_in_team(key)) for key in BUILT_IN]
        made = leagues.import_clubs(self._db(create=True), self._unused(name), entries)
        return wire.LeagueMade(league=made.league, warnings=[])

    def draw(self, league: int, kind: str) -> wire.LeagueNews:
        """The next season or a cup, by the rules of the present season."""
        found = leagues.get_league(self._db(), league)
        rules = next(each.rules for each in found.competitions if each.id == found.current)
        leagues.new_competition(self._db(), league, rules.but(kind=kind))
        return self.news(league)

    async def take_statistics(
        self, file: str, content: AsyncIterable[bytes], league: int | None
    ) -> wire.LeagueMade:
        """Replace the squads of `league`, or with None make a new one."""
        given = PureWindowsPath(file)
        if given.suffix.lower() != ".csv":
            raise BunrakuError(f"{given.name}: a league is made from a .csv file of players.")
        stem = safe_stem(given.stem)
        if league is None:
            name = await self._ask(lambda office: office._unused(stem[:LONGEST_STEM]))
            flags = self._vault.flags(own=True)
        else:
            name, flags = await self._name(league), self._vault.flags()
        with keeping(given):
            self._folder.mkdir(parents=True, exist_ok=True)
        async with received(given, content, self._folder) as path:
            warnings = await run_command("league", "import", f"--league={name}", path, *flags)
        made = await self._ask(lambda office: leagues.find_league(office._db(), name))
        return wire.LeagueMade(league=made, warnings=warnings)

    async def play_round(self, league: int) -> wire.LeagueNews:
        name = await self._name(league)
        if league in self._playing or self._playing_due:
            raise BunrakuError("A round is being played. Wait for its results.")
        self._playing.add(league)
        try:
            await self._play(f"--league={name}", "--rounds=1")
        finally:
            self._playing.discard(league)
        return await self._ask(lambda office: office.news(league))

    async def play_due(self) -> None:
        if self._playing or not await asyncio.to_thread(self._is_due):
            return
        self._playing_due = True
        try:
            await self._play("--due")
        finally:
            self._playing_due = False

    async def _play(self, *which: str) -> None:
        """In one process, which leaves the other cores to the show and opens no port."""
        await run_command("league", "play", *which, "--workers=0", *self._vault.flags())

    def _is_due(self, league: int | None = None) -> bool:
        try:
            due = leagues.next_due(self._db(), league)
        except leagues.NotInLeagueError:
            return False
        return due is not None and due <= time.time()

    async def _ask(self, question: Callable[[Office], Answer]) -> Answer:
        return await asyncio.to_thread(self.answer, question)

    async def _name(self, league: int) -> str:
        return (await self._ask(lambda office: office.news(league))).league.name

    def _unused(self, name: str) -> str:
        """Importing under a name that is taken would replace that league's squads."""
        wanted = name = checked_name(name)
        for number in itertools.count(2):
            try:
                leagues.find_league(self._db(), name)
            except leagues.NotInLeagueError:
                break
            name = f"{wanted[:LONGEST_STEM]} {number}"
        return name


def _orders(body: bytes) -> Orders:
    try:
        return Orders.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        steps = (f"number {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace("`", '"')
        raise BunrakuError(f"In {', '.join(steps) or 'the orders'}: {cause}.") from None
