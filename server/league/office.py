"""What the League page asks of the show's database. Whatever is not `async` blocks."""

from __future__ import annotations

import asyncio
import itertools
import os
import tempfile
import threading
from collections.abc import AsyncIterable, Callable
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from fastapi import HTTPException
from pydantic import ValidationError

from ...motion import BunrakuError
from ...sim import league as leagues
from ...sim.league import ClubSheet, Database, Orders, Preview
from ...sim.league.names import checked_name
from ...sim.teams import BUILT_IN, built_in_team
from .. import league_messages as wire
from ..chores import run_command
from ..cli.league_options import DEFAULT_FILE
from ..drops import store_upload
from ..folder import safe_stem

Answer = TypeVar("Answer")

# `bunraku league` inherits it, so a password stays out of the list of processes.
VARIABLE = "BUNRAKU_LEAGUE_DB"
LONGEST_STEM = 70


class Office:
    """Reading never makes a database: the first league does."""

    def __init__(self, folder: Path) -> None:
        url = os.environ.get(VARIABLE)
        self._folder, self._where = folder, url or folder / DEFAULT_FILE
        self._flags = () if url else ("--db", self._where)
        self._opened: Database | None = None
        self._opening = threading.Lock()
        self._playing: set[int] = set()

    def close(self) -> None:
        if self._opened:
            self._opened.close()

    def answer(self, question: Callable[[Office], Answer]) -> Answer:
        """Refusals get their status, and lose the database's path, since strangers read them."""
        try:
            return question(self)
        except leagues.NotCoachError as error:
            raise HTTPException(403, str(error)) from None
        except BunrakuError as error:
            text = str(error).replace(f"{self._folder}{os.sep}", "")
            text = text.replace(f"{self._opened.name}: ", "") if self._opened else text
            if isinstance(error, leagues.NotInLeagueError):
                raise HTTPException(404, text) from None
            raise BunrakuError(text) from None

    def listing(self, search: str) -> wire.LeagueList:
        try:
            return wire.LeagueList(leagues=leagues.list_leagues(self._db(), search))
        except leagues.NotInLeagueError:
            return wire.LeagueList(leagues=[])

    def news(self, league: int) -> wire.LeagueNews:
        playing = league in self._playing  # First, so that "over" comes with the last result.
        return wire.LeagueNews(league=leagues.get_league(self._db(), league), playing=playing)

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
        else:
            name = await self._name(league)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=self._folder) as scratch:
                await store_upload(content, path := Path(scratch, f"{stem}.csv"))
                warnings = await self._run("import", name, path)
        except OSError as error:
            raise BunrakuError(f"{given.name}: cannot be kept ({error.strerror}).") from None
        made = await self._ask(lambda office: leagues.find_league(office._db(), name))
        return wire.LeagueMade(league=made, warnings=warnings)

    async def play_round(self, league: int) -> wire.LeagueNews:
        name = await self._name(league)
        if league in self._playing:
            raise BunrakuError(f"A round of {name} is being played. Wait for its results.")
        self._playing.add(league)
        try:
            # One process, which leaves the other cores to the show and opens no port.
            await self._run("play", name, "--rounds=1", "--workers=0")
        finally:
            self._playing.discard(league)
        return await self._ask(lambda office: office.news(league))

    async def _run(self, command: str, league: str, *rest: str | Path) -> list[str]:
        return await run_command("league", command, f"--league={league}", *rest, *self._flags)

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

    def _db(self, *, create: bool = False) -> Database:
        with self._opening:
            if self._opened is None:
                if create:
                    self._folder.mkdir(parents=True, exist_ok=True)
                try:
                    self._opened = Database(self._where, create=create)
                except leagues.NotInLeagueError:
                    raise leagues.NotInLeagueError("There is no league here yet.") from None
            return self._opened


def _orders(body: bytes) -> Orders:
    try:
        return Orders.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        steps = (f"number {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace("`", '"')
        raise BunrakuError(f"In {', '.join(steps) or 'the orders'}: {cause}.") from None
