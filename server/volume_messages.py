"""The JSON of the cameras on the Lab page."""

from __future__ import annotations
