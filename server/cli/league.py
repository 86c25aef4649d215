"""bunraku league."""

from __future__ import annotations

import typer

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Run a league of engine matches."
)
