"""Opening a database of leagues, and the transactions on it."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy import event
from sqlalchemy.exc import ArgumentError, DBAPIError

from ...motion import BunrakuError
from .errors import DatabaseError, NotInLeagueError
from .schema import VERSION, VERSION_TABLE, leagues

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}
_LARGEST_ID = 2**31 - 1
_HOW = (
    "Give a file, postgresql://USER:PASSWORD@HOST/NAME or mysql://USER:PASSWORD@HOST/NAME. "
    "Write an @ in a password as %40."
)


class Database:
    """Any number of threads and processes may use one at the same time.

    Attributes:
        name: The file, or the URL without its password.
    """

    def __init__(self, where: str | Path, *, create: bool = True) -> None:
        """`where` is a URL or a SQLite file. An older layout is brought up to date."""
        url = _parse(str(where))
        self._passwords = [url.password, *url.normalized_query.get("password", ())]
        if url.get_backend_name() == "sqlite":
            self.name = url.database or ""
            if not create and not Path(self.name).is_file():
                raise self._empty()
        else:
            self.name = url.set(query={}).render_as_string(hide_password=True)
        self.engine = self._connect(url)
        try:
            self._check_version(create)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            for password in filter(None, self._passwords):
                cause = cause.replace(password, "***")
            raise DatabaseError(
                f"{self.name}: the database cannot be used ({cause}). Check its name, and that "
                "it can be reached and written."
            ) from None

    @contextlib.contextmanager
    def changing(self, league: int) -> Iterator[sa.Connection]:
        """A transaction that has the league to itself: raising its revision locks its row."""
        with self.transaction() as connection:
            raised = leagues.update().values(revision=leagues.c.revision + 1)
            if not connection.execute(raised.where(has_id(leagues, league))).rowcount:
                raise NotInLeagueError(f"There is no league {league}.")
            yield connection

    def _connect(self, url: sa.URL) -> sa.Engine:
        backend = url.get_backend_name()
        if backend == "sqlite":
            engine = sa.create_engine(url, connect_args={"timeout": 60})
            event.listen(engine, "connect", _check_references)
            return engine
        try:
            return sa.create_engine(
                url,
                isolation_level="READ COMMITTED",  # After a lock, see what its last holder wrote.
                pool_pre_ping=True,
                connect_args={"connect_timeout": 10},
            )
        except ImportError:
            raise BunrakuError(
                f"{self.name}: its driver is not installed. Install Bunraku with the extra "
                f"[{backend}]: pip install '.[{backend}]'"
            ) from None
        except ArgumentError:
            raise BunrakuError(f"{self.name}: there is no such driver. {_HOW}") from None

    def _check_version(self, create: bool) -> None:
        with self.transaction() as connection:
            found = None
            if sa.inspect(connection).has_table(VERSION_TABLE):
                found = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
            if found is None and not create:
                raise self._empty()
            if found not in (None, *map(str, range(1, VERSION + 1))):
                raise BunrakuError(
                    f"{self.name}: these leagues have format version {found}, and this Bunraku "
                    f"reads up to {VERSION}. Upgrade Bunraku."
                )
            if found != str(VERSION):
                from .migrations import upgrade

                upgrade(connection)

    def _empty(self) -> NotInLeagueError:
        return NotInLeagueError(
            f"{self.name}: there is no league here. Make one: bunraku league import PLAYERS.csv"
        )


def has_id(table: sa.Table, number: int) -> sa.ColumnElement[bool]:
    """Drivers raise on a number that is too large for the column."""
    return table.c.id == (number if 0 < number <= _LARGEST_ID else 0)


def fetch(connection: sa.Connection, table: sa.Table, number: int) -> sa.Row[Any]:
    row = connection.execute(table.select().where(has_id(table, number))).first()
    if row is None:
        thing = table.name.removeprefix("bunraku_").removesuffix("s")
        raise NotInLeagueError(f"There is no {thing} {number}.")
    return row


def add(connection: sa.Connection, table: sa.Table, **values: object) -> int:
    """Insert a row, and give its id."""
    key = connection.execute(table.insert().values(values)).inserted_primary_key
    assert key is not None
    return key[0]


def change(connection: sa.Connection, table: sa.Table, number: int, **values: object) -> None:
    connection.execute(table.update().where(table.c.id == number).values(values))


def _parse(where: str) -> sa.URL:
    """A URL that is not understood is never repeated, since any part may be its password."""
    unclear = BunrakuError(f"The database's URL is not understood. {_HOW}")
    if "://" not in where:
        if not where or re.match(r"[\w+]{2,}:.*@", where):
            raise unclear
        return sa.URL.create("sqlite", database=str(Path(where).expanduser()))
    try:
        url = sa.make_url(where)
    except (ArgumentError, ValueError):
        raise unclear from None
    url = url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))
    if url.get_backend_name() == "sqlite":
        if url.host or url.username or url.database in (None, "", ":memory:"):
            raise unclear
    elif (
        url.get_backend_name() not in ("postgresql", "mysql") or "@" in f"{url.host}{url.database}"
    ):
        raise unclear
    return url


def _check_references(connection: Any, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
