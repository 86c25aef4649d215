"""bunraku library."""

from __future__ import annotations

import typer

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Find moves in a folder of takes."
)
