"""The JSON of the Match page."""

from __future__ import annotations
