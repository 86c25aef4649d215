"""The tables. Times are Unix seconds. A change here needs a revision in `migrations/versions`."""

from __future__ import annotations

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.mysql import MEDIUMBLOB

VERSION = 1
VERSION_TABLE = "bunraku_league_version"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


def _table(name: str, *parts: Any) -> Table:
    # MySQL's usual collation would make one club of Köln and Koln.
    return Table(
        f"bunraku_{name}", metadata, *parts, mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin"
    )


def _needed(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


leagues = _table(
    "leagues",
    _id(),
    _needed("name", String(80)),
    _needed("folded_name", String(240)),  # for search, and so that no two differ in case alone
    _needed("seed", BigInteger),
    _needed("revision", Integer),
    Column("goal_model", Text),
    UniqueConstraint("folded_name"),
)

# Leagues that import the same statistics share these rows, which never change.
squads = _table("squads", Column("digest", String(64), primary_key=True), _needed("players", Text))

clubs = _table(
    "clubs",
    _id(),
    _needed("league_id", ForeignKey(leagues.c.id)),
    _needed("name", String(80)),
    _needed("listed", Boolean),  # in the newest statistics, and so in the next season
    _needed("squad", String(64)),
    _needed("kit", Text),
    _needed("orders", Text),
    _needed("fitness", Text),
    Column("coach", String(80)),
    Column("secret_hash", String(64)),
    UniqueConstraint("league_id", "name"),
    UniqueConstraint("secret_hash"),
)

competitions = _table(
    "competitions",
    _id(),
    _needed("league_id", ForeignKey(leagues.c.id)),
    _needed("name", String(80)),
    _needed("rules", Text),
    _needed("draw", Text),
    Column("champion_id", ForeignKey(clubs.c.id)),
    UniqueConstraint("league_id", "name"),
)

fixtures = _table(
    "fixtures",
    _id(),
    _needed("competition_id", ForeignKey(competitions.c.id)),
    _needed("round", Integer),
    _needed("stage", String(16)),
    _needed("home_id", Integer),
    _needed("away_id", Integer),
    _needed("due", BigInteger),
    _needed("status", String(16)),
    Column("home_goals", Integer),
    Column("away_goals", Integer),
    Column("home_kicks", Integer),
    Column("away_kicks", Integer),
    Column("extra_time", Boolean),
    UniqueConstraint("competition_id", "round", "home_id"),
    Index("ix_bunraku_fixtures_waiting", "status", "due"),
)

logs = _table(
    "logs",
    Column("fixture_id", ForeignKey(fixtures.c.id), primary_key=True, autoincrement=False),
    _needed("log", LargeBinary().with_variant(MEDIUMBLOB, "mysql")),  # Its BLOB stops at 64 KB.
)

goals = _table(
    "goals",
    Column("fixture_id", ForeignKey(fixtures.c.id), primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _needed("competition_id", Integer),
    _needed("club_id", Integer),  # that it counts for
    _needed("minute", String(8)),
    _needed("scorer", String(80)),
    _needed("own_goal", Boolean),
    Index("ix_bunraku_goals_competition", "competition_id"),
)
