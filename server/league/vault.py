"""Which database the League page shows: the one that is named, the show's, or else a sample."""

from __future__ import annotations

import os
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ...motion import BunrakuError
from ..cli.league_options import DEFAULT_FILE

if TYPE_CHECKING:
    from ...sim.league import Database

# `bunraku league` inherits it, so a password stays out of the list of processes.
VARIABLE = "BUNRAKU_LEAGUE_DB"
# A file of its own, since `bunraku league` takes the only league of league.db for the user's.
SAMPLE_FILE, SAMPLE_NAME = "sample-league.db", "Sample League"
SAMPLE_ROUNDS = 3  # So many are due at once.


class Vault:
    """Reading never makes a database: the first league does. Opening one loads SQLAlchemy."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opened: tuple[str | Path, Database] | None = None
        self._opening = threading.RLock()

    @property
    def has_own(self) -> bool:
        return bool(os.environ.get(VARIABLE)) or (self.folder / DEFAULT_FILE).is_file()

    def flags(self, *, own: bool = False) -> tuple[str | Path, ...]:
        """For `bunraku league`. With `own`, never the sample's."""
        where = self._where(own or self.has_own)
        return ("--db", where) if isinstance(where, Path) else ()

    def open(self, *, create: bool = False) -> Database:
        """With `create`, the show's own."""
        return self._open(self._where(create or self.has_own), create)

    def offer_sample(self) -> None:
        from ...sim import league as leagues
        from ...sim.teams import BUILT_IN, built_in_team

        with self._opening:
            if self.has_own or leagues.list_leagues(db := self._open(self._where(False), True)):
                return
            start = 3600 * (time.time() // 3600) - (SAMPLE_ROUNDS - 1) * leagues.Rules().every
            entries = [leagues.team_entry(built_in_team(key)) for key in BUILT_IN]
            leagues.import_clubs(db, SAMPLE_NAME, entries, start=start)

    def close(self) -> None:
        if self._opened:
            self._opened[1].close()

    def _where(self, own: bool) -> str | Path:
        return os.environ.get(VARIABLE) or self.folder / (DEFAULT_FILE if own else SAMPLE_FILE)

    def _open(self, where: str | Path, create: bool) -> Database:
        from ...sim.league import Database, NotInLeagueError
        from ...sim.league.errors import DatabaseError

        with self._opening:
            if not self._opened or self._opened[0] != where:
                try:
                    if create:
                        self.folder.mkdir(parents=True, exist_ok=True)
                    db = Database(where, create=create)
                except NotInLeagueError:
                    raise NotInLeagueError("There is no league here yet.") from None
                except (BunrakuError, OSError) as error:
                    raise DatabaseError(str(error)) from None
                self.close()
                self._opened = where, db
            return self._opened[1]
