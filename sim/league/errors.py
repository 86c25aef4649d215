"""Refusals that a page answers differently from other bad input."""

from __future__ import annotations

from ...motion import BunrakuError


class NotInLeagueError(BunrakuError):
    """No such league, competition, club or match."""


class NotCoachError(BunrakuError):
    """The secret is that of no coach."""
