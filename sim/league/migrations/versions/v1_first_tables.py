"""Leagues, squads, clubs, competitions, fixtures, logs and goals."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    _table(
        "leagues",
        ["id"],
        {
            "id": sa.Integer,
            "name": sa.String(80),
            "folded_name": sa.String(240),
            "seed": sa.BigInteger,
            "revision": sa.Integer,
        },
        optional={"goal_model": sa.Text},
        unique=[["folded_name"]],
    )
    _table("squads", ["digest"], {"digest": sa.String(64), "players": sa.Text})
    _table(
        "clubs",
        ["id"],
        {
            "id": sa.Integer,
            "league_id": sa.Integer,
            "name": sa.String(80),
            "listed": sa.Boolean,
            "squad": sa.String(64),
            "kit": sa.Text,
            "orders": sa.Text,
            "fitness": sa.Text,
        },
        optional={"coach": sa.String(80), "secret_hash": sa.String(64)},
        unique=[["league_id", "name"], ["secret_hash"]],
        references={"league_id": "leagues"},
    )
    _table(
        "competitions",
        ["id"],
        {
            "id": sa.Integer,
            "league_id": sa.Integer,
            "name": sa.String(80),
            "rules": sa.Text,
            "draw": sa.Text,
        },
        optional={"champion_id": sa.Integer},
        unique=[["league_id", "name"]],
        references={"league_id": "leagues", "champion_id": "clubs"},
    )
    _table(
        "fixtures",
        ["id"],
        {
            "id": sa.Integer,
            "competition_id": sa.Integer,
            "round": sa.Integer,
            "stage": sa.String(16),
            "home_id": sa.Integer,
            "away_id": sa.Integer,
            "due": sa.BigInteger,
            "status": sa.String(16),
        },
        optional={
            "home_goals": sa.Integer,
            "away_goals": sa.Integer,
            "home_kicks": sa.Integer,
            "away_kicks": sa.Integer,
            "extra_time": sa.Boolean,
        },
        unique=[["competition_id", "round", "home_id"]],
        references={"competition_id": "competitions"},
    )
    op.create_index("ix_bunraku_fixtures_waiting", "bunraku_fixtures", ["status", "due"])
    _table(
        "logs",
        ["fixture_id"],
        {"fixture_id": sa.Integer, "log": sa.LargeBinary(2**24 - 1)},
        references={"fixture_id": "fixtures"},
    )
    _table(
        "goals",
        ["fixture_id", "number"],
        {
            "fixture_id": sa.Integer,
            "number": sa.Integer,
            "competition_id": sa.Integer,
            "club_id": sa.Integer,
            "minute": sa.String(8),
            "scorer": sa.String(80),
            "own_goal": sa.Boolean,
        },
        references={"fixture_id": "fixtures"},
    )
    op.create_index("ix_bunraku_goals_competition", "bunraku_goals", ["competition_id"])


def _table(
    name: str,
    key: list[str],
    needed: dict[str, Any],
    optional: dict[str, Any] | None = None,
    unique: list[list[str]] | None = None,
    references: dict[str, str] | None = None,
) -> None:
    name = f"bunraku_{name}"
    op.create_table(
        name,
        *(
            sa.Column(column, kind, nullable=column not in needed, autoincrement=column == "id")
            for column, kind in (needed | (optional or {})).items()
        ),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        *(sa.UniqueConstraint(*each, name="_".join(["uq", name, *each])) for each in unique or []),
        *(
            sa.ForeignKeyConstraint([column], [f"bunraku_{table}.id"], name=f"fk_{name}_{column}")
            for column, table in (references or {}).items()
        ),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
