"""Alembic runs this as a script, outside the package, on the connection of `upgrade`."""

from alembic import context

from bunraku.sim.league.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
