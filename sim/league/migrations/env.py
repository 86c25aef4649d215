"""Alembic runs this as a script, with the settings that `upgrade` gives it."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
