"""bunraku calibrate cameras, and bunraku board."""

from __future__ import annotations


def cameras() -> None:
    """Find where cameras stand, from a wand or a board."""


def board() -> None:
    """Write a calibration board to print."""
