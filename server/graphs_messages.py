"""The JSON of the Graphs page."""

from __future__ import annotations
