"""The JSON of the League page."""

from __future__ import annotations
