"""What the stadium of a match is drawn from."""

from __future__ import annotations

from fastapi import APIRouter

from ..show import Show


def routes(show: Show) -> APIRouter:
    return APIRouter()
