"""Alembic's revisions of the tables. A revision's id is the format's version."""

from __future__ import annotations

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from ..schema import VERSION_TABLE

# Of several processes that open a new database, one makes the tables and the others wait.
_LOCKS = {
    "sqlite": ("PRAGMA journal_mode = WAL", "BEGIN IMMEDIATE"),
    "postgresql": ("SELECT pg_advisory_xact_lock(7091991)",),
    "mysql": ("SELECT GET_LOCK('bunraku_league', 600)",),
}
_ALEMBIC = threading.Lock()  # It keeps its context in a module.


def upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _ALEMBIC:
        for statement in _LOCKS[connection.dialect.name]:
            connection.exec_driver_sql(statement)
        command.upgrade(config, "head")
        if connection.dialect.name == "mysql":
            connection.exec_driver_sql("COMMIT")
            connection.exec_driver_sql("SELECT RELEASE_LOCK('bunraku_league')")
