"""Refusals that a page answers differently from other bad input."""

from __future__ import annotations

from ...motion import BunrakuError


class NotInLeagueError(BunrakuError):
    """No such league, competition, club or match."""


class DatabaseError(BunrakuError):
    """The database cannot be used. The message names its file or host, so it is for its owner."""


class NotCoachError(BunrakuError):
    """The secret is that of no coach."""
