"""bunraku triangulate."""

from __future__ import annotations


def triangulate() -> None:
    """Make 3D points of what several cameras saw."""
