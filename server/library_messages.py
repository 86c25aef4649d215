"""The JSON of the Library page."""

from __future__ import annotations
